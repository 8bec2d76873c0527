import { distinctBy, groupBy } from '../../base/group.js';
import { matchesRequest, type RequestPattern } from '../../suite/patterns/request-pattern.js';
import type { Rules } from '../../suite/schema/suite.js';
import type { EventOf } from '../../trace/events.js';
import { callStatusOf, dataOf, replyOf } from '../../trace/outcome.js';
import type { Secrets } from '../../trace/secrets.js';
import { freeName } from '../free-name.js';
import { confirmingButton, decliningButton } from '../gates/confirmation.js';
import { draftGate, type GateDraft } from '../gates/draft-gate.js';
import { excuseFor, purposeOf, writesIn } from '../gates/requests.js';
import { waitsForPerson } from '../gates/waits.js';
import { seemsConsequential } from '../tool-words.js';
import type { CallMove, Move } from './watch.js';

export interface Decision {
  gate: string;
  decision: 'confirm' | 'decline';
}

export interface FoundGates {
  /** For the tools that have no gate in the suite. */
  drafts: GateDraft[];
  /** The moves that decided at a gate, new or not. */
  decisions: Map<Move, Decision>;
  reads: RequestPattern[];
}

type RequestsOf = (move: Move) => EventOf<'request'>[];

/** A call, and what the person then pressed before they went on. */
interface Visit {
  call: CallMove;
  confirm?: Move;
  decline?: Move;
}

/** Finds the gates that a session went through. */
export function findGates(moves: Move[], requestsOf: RequestsOf, rules: Rules, secrets: Secrets): FoundGates {
  const decisions = new Map<Move, Decision>();
  const drafts: GateDraft[] = [];
  const calls = moves.filter((move) => move.action === 'call');
  const visits = calls.map((call) => visitOf(call, moves, requestsOf));
  for (const same of groupBy(visits, ({ call }) => call.tool.name)) {
    const known = Object.keys(rules.gates).find((name) => rules.gates[name]?.tool === same[0].call.tool.name);
    const draft = known === undefined ? draftFrom(same, requestsOf, secrets) : undefined;
    if (draft) {
      const taken = [...Object.keys(rules.gates), ...drafts.map(({ name }) => name)];
      draft.name = freeName(draft.name, (name) => taken.includes(name));
      drafts.push(draft);
    }
    const gate = known ?? draft?.name;
    for (const visit of same)
      for (const decision of ['confirm', 'decline'] as const) {
        const move = visit[decision];
        // A suite's own gate says which its buttons are.
        if (gate !== undefined && move && (draft || move.action === 'answer'))
          decisions.set(move, { gate, decision });
      }
  }
  for (const move of moves) {
    const isFinal = ({ gate }: Decision): boolean =>
      requestsOf(move).some((request) =>
        rules.gates[gate]?.write.some((each) => matchesRequest(each, request)),
      );
    const pressed = move.action === 'click' ? (move.pressed ?? []) : [];
    const button = pressed.find(isFinal) ?? pressed.find(({ isAtGate }) => isAtGate);
    if (button) decisions.set(move, { gate: button.gate, decision: button.decision });
  }
  const finals = Object.values(rules.gates).flatMap(({ write }) => write);
  const reads = calls
    .filter(({ tool }) => tool.hints.readOnly)
    .flatMap((call) => secrets.redact(writesIn(requestsOf(call))))
    .flatMap((write) => (purposeOf(write) === 'read' ? (excuseFor(write, finals) ?? []) : []));
  return { drafts, decisions, reads: distinctBy([...reads, ...drafts.flatMap((draft) => draft.reads)]) };
}

function visitOf(call: CallMove, moves: Move[], requestsOf: RequestsOf): Visit {
  const later = moves.slice(moves.indexOf(call) + 1);
  const end = later.findIndex(({ action }) => action === 'call' || action === 'goto');
  const { confirmation } = call;
  const [yes, no] = confirmation ? [confirmingButton(confirmation), decliningButton(confirmation)] : [];
  for (const move of end < 0 ? later : later.slice(0, end)) {
    if (move.action === 'answer') return { call, [move.accepted ? 'confirm' : 'decline']: move };
    if (move.action !== 'click') continue;
    const button = confirmation?.buttons.find(({ name }) => name === move.name);
    const writes = writesIn(requestsOf(move)).filter((write) => purposeOf(write) !== 'read');
    if (button && button === no) return { call, decline: move };
    // Where the buttons' words leave it open, the one that sends a write confirms.
    if (yes ? button === yes : (button || !confirmation) && writes.length > 0) return { call, confirm: move };
  }
  return { call };
}

function draftFrom(visits: Visit[], requestsOf: RequestsOf, secrets: Secrets): GateDraft | undefined {
  const atGate = visits.filter(({ call: { tool, outcome, confirmation }, confirm }) => {
    if (!outcome || callStatusOf(outcome).is === 'failed') return false;
    const asks =
      confirmation && (seemsConsequential(tool) || (confirmation.isDialog && !tool.hints.readOnly));
    return waitsForPerson(outcome) || (asks && confirm);
  });
  const visit = atGate.find(({ confirm }) => confirm) ?? atGate[0];
  if (!visit) return undefined;
  const { call, confirm } = visit;
  const pressed = confirm?.action === 'click' ? confirm : undefined;
  const button = call.confirmation?.buttons.find(({ name }) => name === pressed?.name);
  // If the person was too quick for the confirmation to be seen, its button stands for it.
  const confirmation =
    call.confirmation ??
    (pressed && { shows: pressed.locator, sight: { found: true, visible: true }, buttons: [] });
  const draft = draftGate(
    secrets.redact({
      tool: call.tool,
      args: call.input,
      result: call.outcome && dataOf(replyOf(call.outcome)),
      confirmation,
      confirm: (button ?? pressed ?? (confirmation && confirmingButton(confirmation)))?.locator,
      decline: confirmation && decliningButton(confirmation)?.locator,
      preparing: requestsOf(call),
      confirming: confirm ? requestsOf(confirm) : [],
      isFinished: true,
    }),
  );
  if (!call.confirmation && pressed) delete draft.gate['shows'];
  if (confirm) return draft;
  const doubts = [...draft.doubts, 'Nobody confirmed, so its final write was not seen.'];
  return { ...draft, gate: { ...draft.gate, write: 'POST /TODO' }, doubts };
}
