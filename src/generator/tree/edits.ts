import { createRequire } from 'node:module';
import type * as TsMorph from 'ts-morph';
import type * as Yaml from 'yaml';
import { assertDefined, createUnknownNameError } from '../../util/errors.js';
import { formatJson } from '../../util/json.js';
import { memoizeOnce } from '../../util/memo.js';

// Both parsers are slow to load, and many testbeds need only one of them, or neither.
const require = createRequire(import.meta.url);
const loadYaml = memoizeOnce(() => require('yaml') as typeof Yaml);
const loadTsMorph = memoizeOnce(() => require('ts-morph') as typeof TsMorph);

const getProject = memoizeOnce(() => {
  const { Project, IndentationText, QuoteKind } = loadTsMorph();
  return new Project({
    useInMemoryFileSystem: true,
    skipLoadingLibFiles: true,
    manipulationSettings: {
      indentationText: IndentationText.TwoSpaces,
      quoteKind: QuoteKind.Single,
      useTrailingCommas: true,
    },
  });
});

/** Returns `text` itself when it has nothing to change. */
export type TextEdit = (text: string) => string;
export type SourceEdit = (source: TsMorph.SourceFile) => void;

/** The history replays each edit over many versions of a file, and most inputs repeat. */
export function memoizeEdit(edit: TextEdit): TextEdit {
  const results = new Map<string, string>();
  return (text) => results.getOrInsertComputed(text, edit);
}

export function createScriptEdit(path: string, change: SourceEdit): TextEdit {
  const name = `draft.${path.endsWith('x') ? 'tsx' : 'ts'}`;
  return memoizeEdit((text) => {
    const source = getProject().createSourceFile(name, text);
    try {
      change(source);
      return source.getFullText();
    } finally {
      source.forget();
    }
  });
}

/** Gives ts-morph only the declaration of `name` and its comments, since each edit reparses. */
export function createDeclarationEdit(path: string, name: string, change: SourceEdit): TextEdit {
  const editStatement = createScriptEdit(path, change);
  return memoizeEdit((text) => {
    const { ts } = loadTsMorph();
    const file = ts.createSourceFile(path, text, ts.ScriptTarget.Latest);
    const statement = file.statements.find((node) => getDeclaredNames(node).includes(name));
    if (!statement) {
      throw createUnknownNameError('declaration', name, file.statements.flatMap(getDeclaredNames));
    }
    const { pos, end } = statement;
    const start = ts.getLeadingCommentRanges(text, pos)?.[0]?.pos ?? statement.getStart(file);
    return text.slice(0, start) + editStatement(text.slice(start, end)) + text.slice(end);
  });
}

function getDeclaredNames(statement: TsMorph.ts.Statement): string[] {
  const { ts } = loadTsMorph();
  const declarations = ts.isVariableStatement(statement)
    ? statement.declarationList.declarations
    : [statement as TsMorph.ts.DeclarationStatement];
  return declarations.flatMap(({ name }) =>
    name && ts.isIdentifier(name) ? name.text.replace(/^\$/, '') : [],
  );
}

/** Gives ts-morph only the comments and blank lines before the file's first token. */
export function createHeaderEdit(path: string, change: SourceEdit): TextEdit {
  const editHeader = createScriptEdit(path, change);
  return (text) => {
    const { ts } = loadTsMorph();
    const scanner = ts.createScanner(ts.ScriptTarget.Latest, true, undefined, text);
    scanner.scan();
    const end = scanner.getTokenStart();
    return editHeader(text.slice(0, end)) + text.slice(end);
  };
}

export const createYamlEdit = (change: (document: Yaml.Document) => void): TextEdit =>
  createDataEdit<Yaml.Document>(
    (text) => loadYaml().parseDocument(text),
    (document) => document.toString({ lineWidth: 0 }),
    change,
  );

export const createJsonEdit = <Value>(change: (value: Value) => void): TextEdit =>
  createDataEdit(JSON.parse, formatJson, change);

/** Compares serialised values, so that reformatting alone does not count as a change. */
function createDataEdit<Value>(
  parse: (text: string) => Value,
  serialize: (value: Value) => string,
  change: (value: Value) => void,
): TextEdit {
  return memoizeEdit((text) => {
    const value = parse(text);
    const before = serialize(value);
    change(value);
    const after = serialize(value);
    return after === before ? text : after;
  });
}

type SyntaxKinds = typeof TsMorph.SyntaxKind;
type SyntaxNode<Name extends keyof SyntaxKinds> = TsMorph.KindToNodeMappings[SyntaxKinds[Name]];

/** The descendants of `root` whose `SyntaxKind` has this name, in source order. */
export function findNodes<Name extends keyof SyntaxKinds>(
  root: TsMorph.Node,
  kind: Name,
  predicate: (node: SyntaxNode<Name>) => boolean = () => true,
): SyntaxNode<Name>[] {
  const { SyntaxKind } = loadTsMorph();
  const value = assertDefined(SyntaxKind[kind], `"${kind}" to name a ts-morph SyntaxKind`);
  return (root.getDescendantsOfKind(value) as SyntaxNode<Name>[]).filter(predicate);
}

/** The first result of `findNodes`. Throws if there is none. */
export function findNode<Name extends keyof SyntaxKinds>(
  root: TsMorph.Node,
  kind: Name,
  predicate?: (node: SyntaxNode<Name>) => boolean,
): SyntaxNode<Name> {
  return assertDefined(findNodes(root, kind, predicate)[0], `a matching ${kind} node`);
}
