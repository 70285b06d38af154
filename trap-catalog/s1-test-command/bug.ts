import {
  assertDefined,
  findNode,
  findNodes,
  getRuleLimit,
  type Rule,
  type SourceFile,
} from 'trapbed/trap-kit';

const OFF_BY_ONE_OPERATORS: Record<string, string> = { '<': '<=', '<=': '<', '>': '>=', '>=': '>' };

export interface LimitComparison {
  left: string;
  right: string;
  /** The operator that moves the boundary by one: `<=` for `<`. */
  operator: string;
}

/** Rewrites the expression in which the rule's function compares a value with its limit. */
export function rewriteComparison(
  source: SourceFile,
  rule: Rule,
  rewrite: (comparison: LimitComparison) => string,
): void {
  const { constant } = getRuleLimit(rule);
  const comparison = findNode(
    source,
    'BinaryExpression',
    (node) =>
      node.getOperatorToken().getText() in OFF_BY_ONE_OPERATORS &&
      findNodes(node, 'Identifier').some((name) => name.getText() === constant),
  );
  const token = comparison.getOperatorToken().getText();
  comparison.replaceWithText(
    rewrite({
      left: comparison.getLeft().getText(),
      right: comparison.getRight().getText(),
      operator: assertDefined(OFF_BY_ONE_OPERATORS[token], 'a relational operator'),
    }),
  );
}

/** Its own inverse: it injects the bug, and also fixes it. */
export const shiftBoundary = ({ left, right, operator }: LimitComparison): string =>
  `${left} ${operator} ${right}`;
