export { createEnvironment } from './environment.js';
export { findSandbox } from './find.js';
export { runCommand } from './run.js';
export type { CommandOptions, CommandResult, Mount, Sandbox, SandboxPolicy } from './types.js';
