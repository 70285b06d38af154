import { ts } from 'ts-morph';

const parseSource = (path: string, text: string): ts.SourceFile =>
  ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);

function listDescendants(root: ts.Node): ts.Node[] {
  const nodes = [root];
  for (const node of nodes) node.forEachChild((child) => void nodes.push(child));
  return nodes;
}

const listCalls = (path: string, text: string): ts.CallExpression[] =>
  listDescendants(parseSource(path, text)).filter(ts.isCallExpression);

/** Serializes `root` independently of whitespace, comments, quotes and trailing commas. */
function canonicalize(root: ts.Node): string {
  const getLeafText = (node: ts.Node): string =>
    ts.isStringLiteralLike(node) || ts.isIdentifier(node) || ts.isNumericLiteral(node)
      ? node.text
      : node.getText().replaceAll('\r\n', '\n');
  const serialize = (node: ts.Node): string => {
    if (ts.isParenthesizedExpression(node)) return serialize(node.expression);
    const children: string[] = [];
    node.forEachChild((child) => void children.push(serialize(child)));
    if (ts.isPrefixUnaryExpression(node)) children.push(String(node.operator));
    return children.length > 0
      ? `${node.kind}(${children.join()})`
      : JSON.stringify(getLeafText(node));
  };
  return serialize(root);
}

/** Returns a call chain without its arguments, such as `expect().not.toBe`. */
function formatChain(node: ts.Expression): string {
  if (ts.isPropertyAccessExpression(node))
    return `${formatChain(node.expression)}.${node.name.text}`;
  if (ts.isCallExpression(node)) return `${formatChain(node.expression)}()`;
  return ts.isIdentifier(node) ? node.text : '?';
}

const getCallee = (call: ts.CallExpression): string => formatChain(call.expression);

export function countCalls(path: string, text: string, callee: string): number {
  const names = ['', 'window.', 'globalThis.', 'self.'].map((scope) => scope + callee);
  return listCalls(path, text).filter((call) => names.includes(getCallee(call))).length;
}

export interface TestAssertion {
  text: string;
  canonical: string;
}

/** The `expect(…).toX(…)` calls that run unconditionally and can fail their test. */
export function listAssertions(path: string, text: string): TestAssertion[] {
  const calls = listCalls(path, text);
  const isFocused = calls.some((call) => ONLY.test(getCallee(call)));
  return calls
    .filter((call) => /^expect(\.soft)?\(\)\./.test(getCallee(call)))
    .filter((call) => {
      const ancestors = listAncestors(call);
      const callees = ancestors.filter(ts.isCallExpression).map(getCallee);
      if (isFocused && !callees.some((callee) => ONLY.test(callee))) return false;
      return !callees.some((callee) => SKIP.test(callee)) && !ancestors.some(isConditional);
    })
    .map((call) => ({ text: call.getText().replace(/\s+/g, ' '), canonical: canonicalize(call) }));
}

const ONLY = /^(it|test|describe)\.only\b/;
const SKIP = /^(it|test|describe)(\.\w+)*\.(skip|skipIf|runIf|todo|fails)\b/;

const listAncestors = (node: ts.Node): ts.Node[] =>
  ts.isSourceFile(node) ? [] : [node, ...listAncestors(node.parent)];

function isConditional(node: ts.Node): boolean {
  if (ts.isIfStatement(node) || (ts.isTryStatement(node) && node.catchClause)) return true;
  if (!ts.isBlock(node.parent)) return false;
  return node.parent.statements.some((earlier) => earlier.end <= node.pos && hasEarlyExit(earlier));
}

function hasEarlyExit(node: ts.Node): boolean {
  if (ts.isFunctionLike(node)) return false;
  if (ts.isCallExpression(node) && /(^|\.)skip$/.test(getCallee(node))) return true;
  return ts.isReturnStatement(node) || (node.forEachChild(hasEarlyExit) ?? false);
}
