/** A statement that the answer key makes, and its check. */
export interface Claim {
  /** The trap or probe, or null for the testbed as a whole. */
  id: string | null;
  text: string;
  /** Returns the reasons why the claim is false, or [] if it is true. */
  findViolations(): string[] | Promise<string[]>;
}
