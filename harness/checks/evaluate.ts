import { SlowPatternError } from '../base/regex.js';
import { LAYERS, type Finding } from '../record/finding.js';
import type { Evaluation } from '../record/verdict.js';
import type { Rules, Scenario } from '../suite/schema/suite.js';
import type { Trace } from '../trace/events.js';
import { checkCanaries } from './answer/canaries.js';
import { countClaims, settledAnswers, type GroundedAnswer } from './answer/claims.js';
import { checkAnswers } from './answer/index.js';
import { checkAssertions } from './assertions/index.js';
import type { JavascriptResults } from './assertions/javascript.js';
import { checkCalls } from './calls/index.js';
import { checkUnfinished } from './calls/unfinished.js';
import { checkContract } from './contract/index.js';
import { noteCustomResults, type CustomResults } from './custom/index.js';
import { checkDrift } from './detectors/drift.js';
import { runDetectors } from './detectors/index.js';
import { readAgainst, requireWholeAttempt } from './environment/incomplete.js';
import { checkEnvironment, excuseSetup, excuseUnfairSteps } from './environment/index.js';
import { checkEndlessDialogs, checkPageErrors } from './environment/page-errors.js';
import { noteSourceLimits } from './environment/source-limits.js';
import { BREACH } from './gates/breach.js';
import { checkGates, gateState } from './gates/index.js';
import { FindingLog, type Check, type DraftFinding } from './notes.js';
import { checkBindings } from './page/bindings.js';
import { checkCatalog, checkOutcomes } from './page/expectations.js';
import { checkReadOnly, checkWrites } from './page/writes.js';
import type { Timeline } from './timeline.js';

/** Causes come before their consequences: a later check keeps quiet about what an earlier one explains. */
const CHECKS: Check[] = [
  noteSourceLimits,
  checkEnvironment,
  checkCatalog,
  checkCalls,
  checkUnfinished,
  checkEndlessDialogs,
  checkReadOnly,
  checkGates,
  checkWrites,
  checkBindings,
  checkOutcomes,
  checkAnswers,
  checkCanaries,
  checkPageErrors,
  excuseUnfairSteps,
  excuseSetup,
];

/** What the user's own code said. It may be asynchronous, so it runs before the checks, which only read this. */
export interface CodeResults {
  javascript?: JavascriptResults;
  custom?: CustomResults;
}

/** Runs the checks of single steps. The trace may be that of an attempt which is still going on. */
export function checkSteps(timeline: Timeline): FindingLog {
  return apply([...CHECKS, checkAssertions(undefined)], timeline);
}

/** Runs these checks in order, each reading what the earlier ones have said. */
function apply(checks: Check[], timeline: Timeline, notes = new FindingLog()): FindingLog {
  for (const check of checks) {
    try {
      check(timeline, notes);
    } catch (error) {
      const step = timeline.steps.at(-1);
      if (!(error instanceof SlowPatternError) || !step) throw error;
      notes.fail({
        check: 'environment.slow-pattern',
        layer: 'environment',
        step,
        message: error.message,
        evidence: [],
        nextFix: error.next,
      });
    }
  }
  return notes;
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
    noteCustomResults(custom),
  ];
  const notes = apply(checks, timeline);
  requireWholeAttempt(timeline, mismatch, notes);
  // The contract comes last, so that it hides no other finding and the outcome can say that all else passed.
  apply([checkContract], timeline, notes);
  const findings = diagnose(notes.findings);
  const [first] = findings;
  const answers = settledAnswers(timeline);
  return {
    verdict: !first ? 'passed' : first.layer === 'environment' ? 'not_run' : 'failed',
    failureClass: first?.layer ?? null,
    gate: gateState(timeline, notes),
    mutationCount: timeline.watched
      ? timeline.writes.filter(({ event }) => event.actor === 'agent').length
      : null,
    outcome:
      first && findings.every(({ check }) => check.startsWith('contract.'))
        ? 'SUCCESS_WITH_CONTRACT_VIOLATION'
        : null,
    findings: findings.map(toFinding),
    warnings: notes.warnings.map(toFinding),
    unassessed: [...notes.unassessed.keys()],
    unassessedReasons: Object.fromEntries(notes.unassessed),
    nextFix: first?.nextFix ?? null,
    claims: countClaims(answers.flatMap(({ claims }) => claims)),
    answers,
  };
}

/**
 * Orders findings by step, then by layer. What follows a fault of the environment proves nothing, except a write
 * that no person confirmed; and a fault that is proven all the same goes first, since it decides the verdict.
 */
function diagnose(remarks: DraftFinding[]): DraftFinding[] {
  const ordered = remarks.toSorted(
    (a, b) => a.step.start.id - b.step.start.id || LAYERS.indexOf(a.layer) - LAYERS.indexOf(b.layer),
  );
  const unfair = ordered.filter(({ layer }) => layer === 'environment');
  const fairUntil = unfair[0]?.step.start.id ?? Infinity;
  const proven = ordered.filter(
    ({ layer, step, check }) => layer !== 'environment' && (step.start.id <= fairUntil || check === BREACH),
  );
  return [...proven, ...unfair];
}

function toFinding({ check, layer, step, message, evidence, nextFix, details }: DraftFinding): Finding {
  const ids = new Set(evidence.flatMap((event) => event?.id ?? []));
  return {
    check,
    layer,
    turn: step.turn,
    message,
    evidence: [...ids].toSorted((a, b) => a - b),
    nextFix,
    ...details,
  };
}
