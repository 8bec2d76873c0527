import { SlowPatternError } from '../base/regex.js';
import type { Rules, Scenario } from '../suite/schema.js';
import type { Trace } from '../trace/events.js';
import { checkAnswers } from './answer.js';
import { checkAssertions } from './assertions/index.js';
import { checkBindings } from './bindings.js';
import { checkCalls } from './calls/index.js';
import { checkCanaries } from './canaries.js';
import { countClaims, settledAnswers, type ClaimCounts, type GroundedAnswer } from './claims.js';
import { checkContract } from './contract/index.js';
import { checkDrift } from './detectors/drift.js';
import { runDetectors } from './detectors/index.js';
import { checkEnvironment, excuseSetup, excuseUnfairSteps } from './environment.js';
import { checkCatalog, checkOutcomes } from './expectations.js';
import { LAYERS, Notes, type Check, type Finding, type Layer, type Remark } from './finding.js';
import { BREACH } from './gates/breach.js';
import { checkGates, gateState, type GateState } from './gates/index.js';
import { runOwnChecks } from './own-checks.js';
import { checkEndlessDialogs, checkPageErrors } from './page-errors.js';
import { noteSourceLimits } from './source-limits.js';
import { readTimeline, type Timeline } from './timeline.js';
import { checkUnfinished } from './unfinished.js';
import { misfitOf, requireWholeAttempt } from './whole-attempt.js';
import { checkReadOnly, checkWrites } from './writes.js';

export type Verdict = 'passed' | 'failed' | 'not_run';

export interface Judgement {
  verdict: Verdict;
  failureClass: Layer | null;
  gate: GateState;
  /** Writes while the agent had the turn; null where they were not observed. */
  mutationCount: number | null;
  outcome: 'SUCCESS_WITH_CONTRACT_VIOLATION' | null;
  /** The first is the one that gives the class. */
  findings: Finding[];
  warnings: Finding[];
  /** The checks that had no evidence by nature. With any, the record is partial. */
  unassessed: string[];
  unassessedReasons: Record<string, string>;
  nextFix: string | null;
  /** How many claims of the answers have each status. A record of release 0.1.0 lacks it. */
  claims?: ClaimCounts;
}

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

/** Runs the checks of single steps. The trace may be that of an attempt which is still going on. */
export function examine(timeline: Timeline): Notes {
  return apply([...CHECKS, checkAssertions], timeline);
}

/** Runs these checks in order, each reading what the earlier ones have said. */
function apply(checks: Check[], timeline: Timeline, notes = new Notes()): Notes {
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

/** Judges a finished attempt from its trace alone. */
export function judge(
  trace: Trace,
  scenario: Scenario | undefined,
  rules: Rules,
): Judgement & { answers: GroundedAnswer[] } {
  const asWritten = readTimeline(trace, scenario, rules);
  const misfit = misfitOf(asWritten);
  // Expectations of other steps would give false findings, so only what needs no scenario is checked.
  const timeline = misfit ? readTimeline(trace, undefined, rules) : asWritten;
  const notes = apply([...CHECKS, runDetectors, checkAssertions, checkDrift, runOwnChecks], timeline);
  requireWholeAttempt(timeline, misfit, notes);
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
function diagnose(remarks: Remark[]): Remark[] {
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

function toFinding({ check, layer, step, message, evidence, nextFix, details }: Remark): Finding {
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
