import { parse } from 'yaml';

/** The lines that a record's findings and warnings tell the user to write, each parsed as it is printed. */
export function linesProposedBy({ findings, warnings }) {
  const text = [...findings, ...warnings].map(({ message, nextFix }) => `${message} ${nextFix}`).join(' ');
  const lines = text.match(/(?<=`)(?:allow: \[|(?:site|writes|expect): \{ (?:reads|ignore|writes):)[^`]*/g);
  return [...new Set(lines)].map((line) => parse(line));
}

/** A suite to which a line was added as its message says. `allow` goes into the gate `order`. */
export function withLine(suite, { allow, site, writes }) {
  const { order } = suite.gates;
  const joined = (...lists) => lists.flatMap((list) => list ?? []);
  return {
    ...suite,
    site: { ...suite.site, reads: joined(suite.site?.reads, site?.reads) },
    writes: { ignore: joined(suite.writes?.ignore, writes?.ignore) },
    gates: { order: { ...order, allow: joined(order.allow, allow) } },
  };
}
