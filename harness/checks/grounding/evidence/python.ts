import { parser } from '@lezer/python';

type SyntaxNode = ReturnType<typeof parser.parse>['topNode'];

const strictParser = parser.configure({ strict: true });
/** A string, which is passed over, or the space before a field. */
const FIELD_GAPS = /'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*"|(?<!,) (?=\w+=)/g;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', '\n': '' };
const PUNCTUATION = /^[{}[\](),:]$/;

/** The value that Python printed: a literal, or the fields of an object. It throws for other text. */
export function parsePython(text: string): unknown {
  // Pydantic prints a model as `a=1 b=[2]`, which are arguments that lack their commas.
  const source = /^\w+=/.test(text)
    ? `fields(${text.replace(FIELD_GAPS, (gap) => (gap === ' ' ? ', ' : gap))})`
    : text;
  const statement = strictParser.parse(source).topNode.firstChild;
  return statement?.nextSibling === null ? valueOf(statement.firstChild, source) : undefined;
}

function partsOf(node: SyntaxNode | null): SyntaxNode[] {
  const parts: SyntaxNode[] = [];
  for (let part = node?.firstChild; part; part = part.nextSibling)
    if (!PUNCTUATION.test(part.name)) parts.push(part);
  return parts;
}

function valueOf(node: SyntaxNode | null | undefined, source: string): unknown {
  if (!node) return undefined;
  const text = source.slice(node.from, node.to);
  switch (node.name) {
    case 'String':
      return unquote(text);
    case 'Number':
    case 'UnaryExpression':
      return Number.isFinite(Number(text)) ? Number(text) : text;
    case 'Boolean':
      return text === 'True';
    case 'None':
      return null;
    case 'ArrayExpression':
    case 'TupleExpression':
    case 'SetExpression':
      return partsOf(node).map((part) => valueOf(part, source));
    case 'DictionaryExpression': {
      const parts = partsOf(node).map((part) => valueOf(part, source));
      return Object.fromEntries(parts.flatMap((key, at) => (at % 2 === 0 ? [[key, parts[at + 1]]] : [])));
    }
    case 'CallExpression':
      return objectOf(text, partsOf(node.lastChild), source);
    default:
      return text;
  }
}

/** `Room(name='A')` gives its fields, `datetime(2031, 3, 14)` a timestamp and `Decimal('4.5')` its argument. */
function objectOf(text: string, parts: SyntaxNode[], source: string): unknown {
  const values = parts.map((part) => valueOf(part, source));
  if (/^(?:datetime\.)?date(?:time)?\(/.test(text)) {
    const [year, month, day, hour, minute] = values.map((value) => String(value).padStart(2, '0'));
    return `${year}-${month}-${day}${minute ? ` ${hour}:${minute}` : ''}`;
  }
  const fields = parts.flatMap(({ name }, at) =>
    name === 'AssignOp' ? [[String(values[at - 1]), values[at + 1]]] : [],
  );
  return fields.length > 0 ? Object.fromEntries(fields) : values.length === 1 ? values[0] : values;
}

function unquote(literal: string): string {
  return literal
    .replace(/^[a-z]*('''|"""|'|")(.*)\1$/is, '$2')
    .replace(/\\(?:x([\da-f]{2})|u([\da-f]{4})|(.))/gis, (_, byte?: string, wide?: string, other = '') => {
      const code = byte ?? wide;
      return code
        ? String.fromCharCode(Number.parseInt(code, 16))
        : (ESCAPES[String(other)] ?? String(other));
    });
}
