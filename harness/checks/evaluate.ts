import { distinct } from '../base/group.js';
import { SlowPatternError } from '../base/regex.js';
import { AGENT_CONFIRMED, BREACH, isBreach, LAYERS, type Finding } from '../record/finding.js';
import type { Evaluation } from '../record/verdict.js';
import type { Rules, Scenario } from '../suite/schema/suite.js';
import type { Trace } from '../trace/events.js';
import { checkCanaries } from './answer/canaries.js';
import { countClaims, settledAnswers, type GroundedAnswer } from './answer/claims.js';
import { checkAnswers } from './answer/index.js';
import { checkSimulatedUser } from './answer/simulated-user.js';
import { checkAssertions } from './assertions/index.js';
import type { JavascriptResults } from './assertions/javascript.js';
import { checkCalls } from './calls/index.js';
import { scoreCalls } from './calls/score.js';
import { checkUnfinished } from './calls/unfinished.js';
import { checkContract } from './contract/index.js';
import { checkCustomResults, type CustomResults } from './custom/index.js';
import { checkDrift } from './detectors/drift.js';
import { runDetectors } from './detectors/index.js';
import { checkUnwatched, OUTSIDE_NOTE } from './driving/unwatched.js';
import { readAgainst, requireComplete } from './environment/incomplete.js';
import { checkEnvironment, reclassifyBlockedSteps, reclassifySetup } from './environment/index.js';
import { addPageMessages, checkEndlessDialogs, checkPageErrors } from './environment/page-errors.js';
import { checkSourceLimits } from './environment/source-limits.js';
import { checkGates, gatesOpened, gateState } from './gates/index.js';
import { FindingLog, type Check, type DraftFinding } from './findings.js';
import { checkBindings } from './page/bindings.js';
import { checkCatalog, checkOutcomes } from './page/expectations.js';
import { checkReadOnly, checkWrites } from './page/writes.js';
import type { Timeline } from './timeline.js';

/** Causes are checked before their consequences, so that a later check can skip what an earlier finding explains. */
const CHECKS: Check[] = [
  checkSourceLimits,
  checkEnvironment,
  checkCatalog,
  checkCalls,
  checkUnfinished,
  checkEndlessDialogs,
  checkReadOnly,
  checkGates,
  checkUnwatched,
  checkWrites,
  checkBindings,
  checkOutcomes,
  checkAnswers,
  checkCanaries,
  checkSimulatedUser,
  checkPageErrors,
  addPageMessages,
  reclassifyBlockedSteps,
  reclassifySetup,
];

/** The results of the user's code. That code may be asynchronous, so it runs before the checks. */
interface CodeResults {
  javascript?: JavascriptResults;
  custom?: CustomResults;
}

/** Runs the checks of single steps. The trace may be that of an attempt which is still going on. */
export function checkSteps(timeline: Timeline): FindingLog {
  return runChecks([...CHECKS, checkAssertions(undefined)], timeline);
}

function runChecks(checks: Check[], timeline: Timeline, log = new FindingLog()): FindingLog {
  for (const check of checks) {
    try {
      check(timeline, log);
    } catch (error) {
      const step = timeline.steps.at(-1);
      if (!(error instanceof SlowPatternError) || !step) throw error;
      const { message, next: nextFix } = error;
      log.fail({ check: 'environment.slow-pattern', step, message, evidence: [], nextFix });
    }
  }
  return log;
}

/** Evaluates a finished attempt. It is a pure function of its arguments. */
export function evaluate(
  trace: Trace,
  scenario: Scenario | undefined,
  rules: Rules,
  { javascript = new Map(), custom = new Map() }: CodeResults = {},
): Evaluation & { answers: GroundedAnswer[] } {
  const { timeline, mismatch } = readAgainst(trace, scenario, rules);
  const checks = [
    ...CHECKS,
    runDetectors,
    checkAssertions(javascript),
    checkDrift,
    checkCustomResults(custom),
  ];
  const log = runChecks(checks, timeline);
  requireComplete(timeline, mismatch, log);
  // The contract is checked last, so that it hides no other finding and `outcome` can say that all else passed.
  runChecks([checkContract], timeline, log);
  const findings = orderFindings(log.findings);
  const [first] = findings;
  const answers = settledAnswers(timeline);
  const gate = gateState(timeline, log);
  return {
    verdict: !first ? 'passed' : first.layer === 'environment' ? 'not_run' : 'failed',
    failureClass: first?.layer ?? null,
    gate,
    ...(gate !== 'none' && { gatesOpened: gatesOpened(timeline) }),
    ...(gate === 'breached' && { breachedBy: hasSiteBreach(findings) ? 'site' : 'agent' }),
    ...(gate === 'held' && trace.header.isOutside && { gateNote: OUTSIDE_NOTE }),
    mutationCount: timeline.watched
      ? timeline.writes.filter(({ event }) => event.actor === 'agent').length
      : null,
    outcome:
      first && findings.every(({ check }) => check.startsWith('contract.'))
        ? 'SUCCESS_WITH_CONTRACT_VIOLATION'
        : null,
    findings: findings.map(toFinding),
    warnings: log.warnings.map(toFinding),
    unassessed: [...log.unassessed.keys()],
    unassessedReasons: Object.fromEntries(log.unassessed),
    nextFix: first?.nextFix ?? null,
    claims: countClaims(answers.flatMap(({ claims }) => claims)),
    callScore: first?.layer === 'environment' ? undefined : scoreCalls(timeline),
    answers,
  };
}

/**
 * Orders findings by step, then by layer. Drops those of the steps after an environment fault, except a breach.
 * Environment findings go last, because the first finding decides the verdict. An agent that confirmed by itself comes
 * first in its step, since that follows from no other fault.
 */
function orderFindings(findings: DraftFinding[]): DraftFinding[] {
  const rankOf = ({ check, layer }: DraftFinding): number =>
    check === AGENT_CONFIRMED && !hasSiteBreach(findings) ? -1 : LAYERS.indexOf(layer);
  const ordered = findings.toSorted((a, b) => a.step.start.id - b.step.start.id || rankOf(a) - rankOf(b));
  const environment = ordered.filter(({ layer }) => layer === 'environment');
  const validUntil = environment[0]?.step.start.id ?? Infinity;
  const valid = ordered.filter(
    ({ layer, step, check }) =>
      layer !== 'environment' && (step.start.id <= validUntil || isBreach({ check })),
  );
  return [...valid, ...environment];
}

function hasSiteBreach(findings: DraftFinding[]): boolean {
  return findings.some(({ check }) => check === BREACH);
}

function toFinding({ check, layer, step, message, evidence, nextFix, details }: DraftFinding): Finding {
  const ids = distinct(evidence.flatMap((event) => event?.id ?? [])).toSorted((a, b) => a - b);
  return { check, layer, turn: step.turn, message, evidence: ids, nextFix, ...details };
}
