import type { JavascriptResults } from '../checks/assertions/javascript.js';
import { questionsOf } from '../checks/assertions/judged/questions.js';
import { isVote } from '../checks/assertions/judged/votes.js';
import { answeredTurns } from '../checks/assertions/turns.js';
import { driftQuestions } from '../checks/detectors/drift.js';
import { readTimeline } from '../checks/read-timeline.js';
import type { Rules, Scenario } from '../suite/schema/suite.js';
import { eventsOf, type Trace } from '../trace/events.js';
import type { JudgementEvent } from '../trace/judgement.js';
import { redactTrace } from '../trace/redact.js';
import type { Secrets } from '../trace/secrets.js';
import { ask } from './ask.js';
import { passesWithoutJudges } from './precheck.js';
import { judgeRequestsOf, type Baseline } from './requests.js';

export interface JudgeOptions {
  trace: Trace;
  scenario: Scenario | undefined;
  rules: Rules;
  secrets: Secrets;
  javascript: JavascriptResults;
  /** Ask even where the trace already holds the judgement. */
  again: boolean;
  signal: AbortSignal;
  baseline?: Baseline;
}

/** Puts the judges' replies at the end of a finished trace, where the checks read them. */
export async function askJudges(options: JudgeOptions): Promise<void> {
  const { trace, scenario, rules, secrets, again, baseline = () => [] } = options;
  const timeline = readTimeline(trace, scenario, rules);
  const asked = [...answeredTurns(timeline).flatMap(questionsOf), ...driftQuestions(timeline)];
  if (asked.length === 0 || !passesWithoutJudges(trace, scenario, rules, options.javascript)) return;

  secrets.learn(scenario);
  const redacted = readTimeline(redactTrace(trace, secrets), scenario, rules);
  const requests = judgeRequestsOf(redacted, secrets, baseline);
  // A stored failure is never reused.
  const stored = again ? [] : eventsOf(trace.events, 'judgement').filter(isVote);
  const judgements = await Promise.all(
    requests.map(async ({ request, fields }): Promise<JudgementEvent> => {
      const known = stored.findLast(({ key }) => key === fields.key);
      if (!known) return { ...fields, ...(await ask(request, options)) };
      const { verdict, score, reasoning, claims } = known;
      return { ...fields, verdict, score, reasoning, claims };
    }),
  );
  replaceJudgements(trace, judgements);
}

/** Removes the old judgements first, so that those of an earlier suite are neither counted nor shown. */
function replaceJudgements({ events }: Trace, judgements: JudgementEvent[]): void {
  while (events.at(-1)?.type === 'judgement') events.pop();
  // The time that judges take is no part of the attempt's duration.
  const at = events.at(-1)?.at ?? 0;
  for (const judgement of judgements) events.push({ id: events.length + 1, at, ...judgement });
}
