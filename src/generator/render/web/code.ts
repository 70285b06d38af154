import type { Property } from '../../plan/contract.js';
import type { AuthorStyle } from '../../plan/blueprint.js';
import { toCamelCase, capitalize, indentLines, toLiteral, toWords } from '../../../util/text.js';
import { createReservedNames } from '../identifiers.js';

/** The names that templates use for a module's records. Capitalization follows the key's. */
export interface RecordNames {
  /** In prose: `credit note`, `credit notes`, `a credit note` and `Credit notes`. */
  noun: string;
  nouns: string;
  aNoun: string;
  Nouns: string;
  /** In code: the variables `creditNote` and `creditNotes`, and the prefix `CreditNotes`. */
  item: string;
  items: string;
  Items: string;
  Type: string;
  /** The property that holds a record's display name. */
  title: string;
}

type OptionalText = string | false | undefined;

export const joinLines = (...items: OptionalText[]): string => items.filter(Boolean).join('\n');

export const joinParagraphs = (...items: OptionalText[]): string =>
  items.filter(Boolean).join('\n\n');

export const renderBlock = (open: string, body: string, close: string): string =>
  `${open}\n${indentLines(body)}\n${close}`;

const PLAIN_TEXT = /^[\p{L}\d ,.:;?!()/'’…%-]*$/u;

export const toJsxAttribute = (text: string): string =>
  PLAIN_TEXT.test(text) ? `"${text}"` : `{${toLiteral(text)}}`;

export const toJsxText = (text: string): string =>
  PLAIN_TEXT.test(text) ? text : `{${toLiteral(text)}}`;

/** `<tag attributes>children</tag>`, on one line when its children are short text. */
export function renderElement(opening: string, ...children: OptionalText[]): string {
  const body = joinLines(...children);
  const close = `</${opening.split(' ', 1)[0]}>`;
  return /^<|\n/.test(body)
    ? renderBlock(`<${opening}>`, body, close)
    : `<${opening}>${body}${close}`;
}

export const renderIf = (condition: string, view: string): string =>
  view.includes('\n') ? renderBlock(`{${condition} && (`, view, ')}') : `{${condition} && ${view}}`;

export function renderTernary(condition: string, whenTrue: string, whenFalse: string): string {
  const short = `{${condition} ? ${whenTrue} : ${whenFalse}}`;
  const fits = short.length < 96 && !short.includes('\n');
  return fits
    ? short
    : renderBlock(`{${condition} ? (`, whenTrue, renderBlock(') : (', whenFalse, ')}'));
}

export const renderMap = (list: string, item: string, view: string): string =>
  renderBlock(`{${list}.map((${item}) => (`, view, '))}');

/** `roomId` is "Room", and `hourlyRateCents` is "Hourly rate". */
export const toLabel = (name: string): string =>
  capitalize(toWords(name).replace(/ (id|cents)$/, '')).replace(/ ids$/, 's');

/** Returns a form or column label, with the unit unless the field's name includes it. */
export function getCaption({ name, unit }: Property): string {
  const label = toLabel(name);
  if (!unit || label.toLowerCase().includes(unit.toLowerCase().replace(/s$/, ''))) return label;
  return `${label} (${unit === 'percent' ? '%' : unit})`;
}

export const getArticle = (noun: string): string => (/^[aeio]|^u(?!s|ni)/.test(noun) ? 'an' : 'a');

// Includes the names that the templates declare and the browser globals that they use.
const RESERVED_NAMES = createReservedNames(
  `a action b body busy data day days done err error event failure fetch
  filters form group groups id index json key loading message month months next open page params
  pending query reload res response result rows search selected shown sorted state sum tab text
  total totals value values visible waiting window balance change column holder horizon leader
  members position postings row span spread stage step timer today week`,
);

/** Converts `text` to camel case, and appends `suffix` if the result is reserved. */
export function toVariableName(text: string, suffix: string): string {
  const name = toCamelCase(text);
  return RESERVED_NAMES.has(name) ? name + suffix : name;
}

export function renderComment(text: string, { comments }: AuthorStyle): string {
  if (comments === 'rare') return '';
  const safe = text.replace(/\*\/|\$|\s+/g, ' ');
  return comments === 'doc' ? `/** ${safe} */` : `// ${safe}`;
}

/** Renders an arrow function or a declaration, according to the author's style. */
export function renderFunction(
  name: string,
  params: string,
  body: string,
  { functions }: AuthorStyle,
): string {
  return functions === 'arrow'
    ? renderBlock(`const ${name} = (${params}) => {`, body, '};')
    : renderBlock(`function ${name}(${params}) {`, body, '}');
}

/** Renders a type alias or an interface, according to the author's style. */
export function renderObjectType(name: string, members: string[], { shapes }: AuthorStyle): string {
  const body = `${members.join(';\n')};`;
  return shapes === 'type'
    ? renderBlock(`type ${name} = {`, body, '};')
    : renderBlock(`interface ${name} {`, body, '}');
}

/** `/rooms/{id}` as a string or template literal. */
export const toPathLiteral = (path: string): string =>
  path.includes('{') ? `\`${path.replaceAll('{', '${')}\`` : toLiteral(path);
