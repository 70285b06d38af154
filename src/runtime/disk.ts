import { statfsSync } from 'node:fs';
import { WorkError } from '../util/errors.js';

const MIN_FREE_BYTES = 20_000_000;
const MIN_FREE_INODES = 1000;

/** A program that cannot write can fail in any way, so no result from a full disk is trusted. */
export function describeFullDisk(directory: string): string | undefined {
  const { bavail, bsize, files, ffree } = statfsSync(directory);
  const freeBytes = bavail * bsize;
  const prefix = `The disk is full: ${directory} has`;
  if (freeBytes < MIN_FREE_BYTES) {
    return `${prefix} ${Math.floor(freeBytes / 1000)} kB of free space, and needs at least ${MIN_FREE_BYTES / 1e6} MB.`;
  }
  // A file system with no fixed number of inodes reports 0 of 0.
  if (files === 0 || ffree >= MIN_FREE_INODES) return undefined;
  return `${prefix} ${ffree} free inodes, and needs at least ${MIN_FREE_INODES}.`;
}

export function assertFreeSpace(directory: string): void {
  const message = describeFullDisk(directory);
  if (message) throw new WorkError(message);
}
