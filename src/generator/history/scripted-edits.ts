import type { CommitMessageParts } from './planned-commit.js';

/** A commit to a base file. Before it, the file has `oldText` (default empty) at `pattern`. */
interface BaseFileEdit extends CommitMessageParts {
  /** A path, or a path suffix if it starts with `/`. */
  file: string;
  pattern: RegExp;
  oldText?: string;
}

export const BASE_FILE_EDITS: readonly BaseFileEdit[] = [
  { file: 'README.md', type: 'docs', summary: 'say who to ask', pattern: /\n## Questions\n\n.*\n/ },
  {
    file: 'README.md',
    type: 'docs',
    summary: 'mention the Node version in the readme',
    body: 'Cost our new starter a morning.',
    pattern: /^You need Node .*\n\n/m,
  },
  {
    file: 'TODO.md',
    type: 'docs',
    summary: 'cross off what is done',
    pattern: /\n$/,
    oldText: '\n- Give support read access to the logs\n- Get staging its own certificate\n',
  },
  { file: '.gitignore', type: 'chore', summary: 'ignore .DS_Store', pattern: /^\.DS_Store\n/m },
  {
    file: 'eslint.config.js',
    type: 'chore',
    summary: 'lint for ==',
    body: 'Nothing to fix today. This keeps it that way.',
    pattern: /^ +eqeqeq.*\n/m,
  },
  {
    file: 'vitest.config.ts',
    type: 'test',
    summary: 'pin the time zone in tests',
    body: 'They should not depend on where the laptop is.',
    pattern: /^ +TZ: .*\n/m,
  },
  {
    file: 'vitest.config.ts',
    type: 'test',
    summary: 'increase the test timeout',
    body: 'The default five seconds ran out now and then on a cold start.',
    pattern: /^ +testTimeout: .*\n/m,
  },
  {
    file: '/db.ts',
    type: 'fix',
    summary: 'write the data file atomically',
    body: 'Staging was killed in the middle of a save and came back up with half a file. Write next to it and rename, so that there is always a whole one.',
    pattern:
      /renameSync, ([^]*) {2}const tempFile.*\n(.*)tempFile(.*\n.*)tempFile(.*\n).*renameSync.*\n/,
    oldText: '$1$2file$3file$4',
  },
  {
    file: '/db.ts',
    type: 'fix',
    summary: 'notice when another process has saved',
    body: 'The server kept its own copy in memory, so its next write undid whatever a script had changed meanwhile. Compare the mtime before each read. This is not locking, but it closes the window that we kept hitting.',
    pattern: /^ +\/\/ Another process .*\n.*\n/m,
  },
  {
    file: '/db.ts',
    type: 'fix',
    summary: 'stop generating duplicate ids',
    body: 'The next id was the number of rows plus one, which is wrong as soon as there is a gap.',
    pattern: /(?<=const maxId = rows\(\))\.reduce.*/,
    oldText: '.length;',
  },
  {
    file: '/api/src/app.ts',
    type: 'feat',
    summary: 'log slow requests',
    body: 'We hear "it was slow this morning" and have nothing to look at.',
    pattern: /\n +const startTime = .*\n(.*\n).*\n.*slow request.*\n/,
    oldText: '$1',
  },
  {
    file: '/api/src/app.ts',
    type: 'fix',
    summary: 'return JSON for unknown routes',
    body: 'The default is plain text, which clients failed to parse.',
    pattern: /^app\.notFound.*\n/m,
  },
  {
    file: '/http.ts',
    type: 'fix',
    summary: 'return 400 for a body that is not JSON',
    body: 'It was a 500, with a stack trace in the log each time.',
    pattern: /(?<=c\.req\.json\(\))\.catch\(\(\) => undefined\)/,
  },
  {
    file: '/http.ts',
    type: 'chore',
    summary: 'log the route with unexpected errors',
    pattern: /, \{ method: c\.req\.method, path: c\.req\.path \}/,
  },
  {
    file: '/csv-utils.ts',
    type: 'fix',
    summary: 'escape formulas in CSV cells',
    body: 'Came up in the security review. Negative numbers are left as they are.',
    pattern: /let (text = .*\n) +\/\/ Excel runs .*\n.*\n/,
    oldText: 'const $1',
  },
  {
    file: '/signatures.ts',
    type: 'fix',
    summary: 'do not crash on a signature of the wrong length',
    pattern: /^ +\/\/ timingSafeEqual throws.*\n( +return )actual\.length .* && /m,
    oldText: '$1',
  },
  {
    file: '/web/index.html',
    type: 'chore',
    summary: 'silence the favicon 404',
    pattern: /^ +<link rel="icon".*\n/m,
  },
  {
    file: '/styles.css',
    type: 'fix',
    summary: 'make the layout usable in a narrow window',
    body: 'Half the team keeps it in half a screen, next to their mail.',
    pattern: /\n@media \(max-width[^]*?\n\}\n/,
  },
  {
    file: '/styles.css',
    type: 'fix',
    summary: 'show where the keyboard focus is',
    pattern: /^:focus-visible \{[^}]*\}\n\n/m,
  },
  {
    file: '/styles.css',
    type: 'fix',
    summary: 'make disabled buttons look it',
    pattern: /^button:disabled \{[^}]*\}\n\n/m,
  },
];

/** The old and the final name of widely used helpers. */
export const RENAMED_HELPERS = [
  ['parseJsonBody', 'readBody'],
  ['initTestData', 'seedDatabase'],
  ['errorHandler', 'handleError'],
  ['makeClient', 'createTestClient'],
] as const;

/** Edits that the next commit reverts. */
export const REVERTED_EDITS = [
  {
    file: '/db.ts',
    summary: 'write the data file without indentation',
    search: ', null, 2)',
    replacement: ')',
    revertReason: 'Smaller, but nobody can read or diff it any more.',
  },
  {
    file: '/db.ts',
    summary: 'pad ids to six digits',
    search: 'padStart(3',
    replacement: 'padStart(6',
    revertReason:
      'Old and new ids no longer sort together, and people read these out on the phone.',
  },
  {
    file: '/worker/src/main.ts',
    summary: 'poll for due jobs every five seconds',
    search: '= 30 * 1000',
    replacement: '= 5 * 1000',
    revertReason: 'No job runs that often, so it bought us nothing.',
  },
];

/** Files that one commit adds and a later one deletes. */
export const TEMPORARY_FILES = [
  {
    path: 'Dockerfile',
    text: 'FROM node:22-slim\nWORKDIR /app\nRUN corepack enable\nCOPY . .\nRUN pnpm install --frozen-lockfile\nENV HOST=0.0.0.0\nCMD ["pnpm", "start"]\n',
    addSummary: 'try running the API in a container',
    deleteSummary: 'remove the Dockerfile',
    deleteReason: 'We stayed on the VM in the end, and nobody has built it since.',
  },
  {
    path: 'KICKOFF.md',
    text: '# Kick-off\n\n- Internal only to begin with, behind the VPN\n- API first, screens as people ask for them\n- Demo every other Thursday\n- Open: who tells the other teams?\n',
    addSummary: 'notes from the kick-off',
    deleteSummary: 'drop the kick-off notes',
    deleteReason: 'All of it has either happened or been overtaken.',
  },
];
