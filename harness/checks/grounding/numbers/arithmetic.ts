import type { Sentence } from '../../../language/read/passages.js';
import type { Quantity } from '../../../language/read/quantities.js';
import type { Answer } from '../answer/answer.js';
import { inconsistent, supported, unverified, type Assessed, type Assessment } from '../assessments.js';

/** A figure, an operator or a bracket. `|` is anything that ends a sum. */
type Token = Quantity | string;

const SIGNS = /[×+=()≈÷]|(?<= |^)[x/-](?= |$)|(?<=^)[x/]$|[,;:|。、]|\b(?:times|plus|minus)\b|[乘加减]|等于/g;
const OPERATORS: Record<string, string> = {
  x: '×',
  times: '×',
  乘: '×',
  plus: '+',
  加: '+',
  minus: '-',
  减: '-',
  '/': '÷',
  '≈': '=',
  等于: '=',
};

function tokensOf({ parsed: { text }, masked }: Answer, sentence: Sentence, quantities: Quantity[]): Token[] {
  const tokens: Token[] = [];
  let from = sentence.start;
  for (const quantity of [...quantities, undefined]) {
    const between = masked.slice(from, quantity?.start ?? sentence.end);
    // A bracket with no figure in it only explains.
    for (const [sign] of between.replace(/\([^()]*\)/g, ' ').matchAll(SIGNS))
      tokens.push(OPERATORS[sign] ?? (/[,;:|。、]/.test(sign) ? '|' : sign));
    if (!quantity) break;
    if (text[quantity.start] === '-' && typeof tokens.at(-1) === 'object') tokens.push('-');
    tokens.push(quantity);
    from = quantity.end;
  }
  return tokens;
}

/** The value of the tokens, if they are one whole expression. */
function evaluate(tokens: readonly Token[]): number | undefined {
  let at = 0;
  const factor = (): number => {
    const token = tokens[at++];
    if (typeof token === 'object') {
      const { dimension, size } = token.unit ?? {};
      const isHundredths = dimension === 'percent' || (dimension === 'money' && size === 0.01);
      return token.value * (isHundredths ? 0.01 : 1);
    }
    const inner = token === '(' ? sum() : Number.NaN;
    return tokens[at++] === ')' ? inner : Number.NaN;
  };
  const product = (): number => {
    let value = factor();
    while (tokens[at] === '×' || tokens[at] === '÷')
      value = tokens[at++] === '×' ? value * factor() : value / factor();
    return value;
  };
  const sum = (): number => {
    let value = product();
    while (tokens[at] === '+' || tokens[at] === '-') {
      const sign = tokens[at++] === '+' ? 1 : -1;
      const next = tokens[at];
      // "$80 + 5%" adds a share of the 80.
      const isShare =
        typeof next === 'object' && next.unit?.dimension === 'percent' && tokens[at + 1] !== '×';
      value += sign * product() * (isShare && value >= 1 ? value : 1);
    }
    return value;
  };
  const value = sum();
  return at === tokens.length && Number.isFinite(value) ? value : undefined;
}

/** Each working (a written-out calculation) for a figure, as in "3 × $120 = $360" and "$360 (3 × $120)". */
function workingsOf(tokens: readonly Token[], at: number): Token[][] {
  const workings: Token[][] = [];
  const next = tokens[at + 1];
  const isOperator = (token: Token | undefined): boolean => typeof token === 'string' && /[×÷+-]/.test(token);
  const startsNextWorking =
    isOperator(next) && typeof tokens[at + 2] === 'object' && tokens.slice(at).includes('=');
  if (tokens[at - 1] === '=' && !startsNextWorking) {
    // The line may start with a label that has a number in it, so every suffix of the left side is tried.
    const left = tokens.slice(0, at - 1);
    for (let from = Math.max(0, left.length - 40); from < left.length; from++)
      workings.push(left.slice(from));
  } else if (next === '(' || next === '=') {
    for (let end = at + 3; end <= Math.min(tokens.length, at + 40); end++)
      if (
        next === '('
          ? tokens[end - 1] === ')'
          : typeof tokens[end] !== 'string' || /[|=]/.test(tokens[end] as string)
      )
        workings.push(tokens.slice(next === '(' ? at + 1 : at + 2, end));
  }
  return workings.filter((working) => working.some(isOperator) && evaluate(working) !== undefined);
}

/** Checks each figure against the working that the answer writes out for it. */
export function checkArithmetic(answer: Answer): Map<Quantity, Assessed> {
  const assessments = new Map<Quantity, Assessed>();
  for (const sentence of answer.parsed.sentences) {
    if (!/[=≈(]|等于/.test(sentence.text)) continue;
    const quantities = answer.quantities.filter((each) => each.sentence === sentence && !each.isOrdinal);
    const tokens = tokensOf(answer, sentence, quantities);
    for (const [at, result] of tokens.entries()) {
      if (typeof result !== 'object' || result.role === 'name') continue;
      const workings = workingsOf(tokens, at);
      const assessment = workings.length > 0 && compare(result, workings, answer);
      if (!assessment) continue;
      const figures = [result, ...workings.flat().filter((token) => typeof token === 'object')];
      const start = Math.min(...figures.map((each) => each.start));
      assessments.set(result, [{ start, end: Math.max(...figures.map(({ end }) => end)) }, assessment]);
    }
  }
  return assessments;
}

function compare(
  result: Quantity,
  workings: Token[][],
  { quantities, parsed }: Answer,
): Assessment | undefined {
  const values = workings.map((working) => Math.abs(evaluate(working) ?? 0));
  const figures = workings.flat().filter((token) => typeof token === 'object');
  const isRough =
    result.role === 'about' ||
    figures.some(({ role, step }) => role === 'about' || step < 1) ||
    /≈/.test(result.sentence.text);
  const tolerance =
    Math.max(
      result.step * (isRough ? 1 : 0.5),
      isRough ? result.value / (result.role === 'about' ? 20 : 200) : 0,
    ) + 1e-9;
  const scales = result.unit?.dimension === 'percent' ? [1, 100] : [1];
  if (values.some((value) => scales.some((scale) => Math.abs(value * scale - result.value) <= tolerance)))
    return supported('arithmetic');
  const sizes = new Set(
    [result, ...figures].flatMap(({ unit }) =>
      unit && unit.dimension === result.unit?.dimension ? [unit.size] : [],
    ),
  );
  if (sizes.size > 1 || [result, ...figures].some(({ role }) => role === 'range' || role === 'limit'))
    return undefined;
  // A bracket with a dash or a slash is more often a range or a rate than a working.
  const [longest = []] = workings.toSorted((a, b) => b.length - a.length);
  const isBracket = (figures[0]?.start ?? 0) > result.start;
  if (
    isBracket &&
    (!longest.some((token) => token === '×' || token === '+') ||
      figures.every(({ unit }) => unit?.dimension !== result.unit?.dimension))
  )
    return undefined;
  const value = Math.abs(evaluate(longest) ?? 0);
  const reason = `its own working gives ${Number(value.toFixed(4))}`;
  // The working may leave out a factor that is given elsewhere, such as the number of travellers.
  const ratio = Math.max(value / result.value, result.value / value);
  // A bracket whose value is of another magnitude is a size or a format: 34" (3440x1440).
  if (isBracket && ratio > 100) return undefined;
  const isScaled =
    Number.isInteger(ratio) &&
    (quantities.some(
      (each) => each.value === ratio && !figures.includes(each) && each.sentence === result.sentence,
    ) ||
      parsed.lexicon.words('numbers', 'share').test(result.after));
  return isScaled ? unverified('arithmetic', undefined, reason) : inconsistent('arithmetic', reason);
}
