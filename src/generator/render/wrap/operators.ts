import { splitAfter, indentContinuation, nestLines, type LineOutline } from './outline.js';

const LOGICAL = / (&&|\|\|) /g;

/** Breaks at the top-level operator with the lowest precedence, if there is one. */
export function breakOperators(line: LineOutline): string[] | undefined {
  const { code, masked, isOpen } = line;
  if (/^\w+\??: _+ \| /.test(masked)) {
    const [name = '', ...members] = splitAfter(line, /^\w+\??: | (?=\| )/g);
    return nestLines(name, members.with(0, `| ${members[0]}`));
  }
  if (/^(if|for) \(_*\) [^{]/.test(masked) && !isOpen) {
    const [condition, ...statement] = splitAfter(line, /^\w+ \(_*\) /g);
    return nestLines(`${condition} {`, statement, '}');
  }
  if (/ => ./.test(masked) && !isOpen) return indentContinuation(splitAfter(line, / => /g));
  if (/^const \S+ = [^?]* (&&|\|\||[=!]==|[<>]=?) .* \? /.test(masked) && !isOpen) {
    return indentContinuation(splitAfter(line, /^const \S+ = /g));
  }
  if (/^(return |const \S+ = |\w+: )?[^=]* \? .* : /.test(masked.replace(/[=!]==|[<>]=/g, '__'))) {
    return indentContinuation(splitAfter(line, / (?=[?:] )/g));
  }
  if (isOpen) return undefined;

  if (masked.search(LOGICAL) !== -1) {
    if (code.startsWith('return ')) return nestLines('return (', [code.slice(7, -1)], ');');
    return masked.includes(' = ')
      ? indentContinuation(splitAfter(line, / = /g))
      : splitAfter(line, LOGICAL);
  }
  if (/( = |^\w+: ).* (\+|\/|\?\?|===) /.test(masked)) {
    return indentContinuation(splitAfter(line, /^[^:]*? = |^\w+: /g));
  }
  const isChain = /\.\w+\(.*\.\w+\(/.test(masked) && /=>|\$z\./.test(code);
  if (isChain && !/^(if|for|\$expect)\b/.test(code)) {
    return indentContinuation(splitAfter(line, /(?<!Object)(?=\.\w+\()/g));
  }
  return undefined;
}
