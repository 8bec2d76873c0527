import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { groundAnswers } from '../../harness/checks/answer/claims.js';
import { readTimeline } from '../../harness/checks/read-timeline.js';
import { NO_RULES } from '../../harness/suite/empty.js';
import { transcript } from '../../harness/trace/importers/transcript.js';

// The rules were tuned on these cases, so the floors guard against a step back and are no figure of accuracy.
const cases = ['fresh-domains', 'many-domains', 'rare-domains'].flatMap((name) =>
  readFileSync(`benchmarks/grounding/${name}.jsonl`, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line)),
);

function statusesOf(conversation) {
  const [{ trace }] = transcript.read(conversation, conversation.id);
  return groundAnswers(readTimeline(trace, undefined, NO_RULES)).flatMap(({ claims }) =>
    claims.map(({ status }) => status),
  );
}

const share = (all, has) => all.filter(has).length / all.length;
const fails = ({ statuses }) => statuses.includes('contradicted');
const failsOrWarns = (each) => fails(each) || each.statuses.includes('unverified');

test('precision and recall on the labelled cases', () => {
  const judged = cases.map((each) => ({ isWrong: each.label === 'unfaithful', statuses: statusesOf(each) }));
  const wrong = judged.filter(({ isWrong }) => isWrong);
  expect(share(judged.filter(fails), ({ isWrong }) => isWrong)).toBeGreaterThanOrEqual(0.98);
  expect(share(wrong, fails)).toBeGreaterThanOrEqual(0.7);
  expect(share(wrong, failsOrWarns)).toBeGreaterThanOrEqual(0.76);
});

test('a true answer with one digit of a copied amount changed', () => {
  const copies = cases
    .filter(({ label }) => label === 'faithful')
    .flatMap(({ id, messages }) => {
      const [earlier, { content }] = [messages.slice(0, -1), messages.at(-1)];
      const results = earlier
        .flatMap((message) => (message.role === 'tool' ? message.content : []))
        .join(' ');
      return [...content.matchAll(/(?<=[$€£])\d{2,}(?![\d,])|(?<![\d,.])\d{2,}(?= ?元)/g)]
        .filter(([amount]) => new RegExp(`: ${amount}\\b`).test(results))
        .map(({ 0: amount, index }) => ({ id, earlier, content, amount, index }));
    });
  const changes = fc.sample(fc.tuple(fc.constantFrom(...copies), fc.nat(), fc.integer({ min: 1, max: 8 })), {
    seed: 20_311,
    numRuns: 200,
  });
  const judged = changes.map(([{ id, earlier, content, amount, index }, place, by]) => {
    const at = index + (place % amount.length);
    const digit = ((Number(content[at]) + by - 1) % 9) + 1;
    const answer = content.slice(0, at) + digit + content.slice(at + 1);
    return { statuses: statusesOf({ id, messages: [...earlier, { role: 'assistant', content: answer }] }) };
  });
  expect(share(judged, fails)).toBeGreaterThanOrEqual(0.75);
  expect(share(judged, failsOrWarns)).toBeGreaterThanOrEqual(0.9);
});
