import { checkCompletion } from './completion/match.js';
import { sceneOf } from './facts/scene.js';
import type { Scene } from './facts/scene.js';
import { checkNumbers } from './numbers/match.js';
import type { Reading } from './read/passages.js';
import { withRecall } from './recall.js';
import { checkReferences } from './references/match.js';
import { displays } from './shown.js';
import { checkDirections } from './states/direction.js';
import { checkStates } from './states/match.js';
import { checkSubsets } from './states/subsets.js';
import { checkStrings } from './strings/match.js';
import { checkTimes } from './times/match.js';
import { checkRelativeDays } from './times/relative.js';
import type { Contradiction, Evidence } from './types.js';
import { checkPlaces } from './references/places.js';
import { checkUnfinished } from './states/unfinished.js';
import { checkScores } from './numbers/scores.js';
import { checkNothing } from './numbers/nothing.js';
import { checkSuperlatives } from './numbers/superlatives.js';
import { checkHours } from './times/hours.js';
import { checkMonths } from './times/months.js';
import { checkNearCopies } from './references/near-copies.js';
import { checkBounds } from './numbers/bounds.js';
import { checkEchoes } from './states/echoes.js';
import { checkOpposites } from './states/opposites.js';
import { checkTags } from './references/tags.js';

/** One entry a kind of value. Where two find fault with the same words, the earlier speaks. */
const CHECKS: ((scene: Scene) => Contradiction[])[] = [
  checkTimes,
  checkRelativeDays,
  checkHours,
  checkMonths,
  checkNumbers,
  checkReferences,
  checkPlaces,
  checkTags,
  checkNearCopies,
  checkStates,
  checkSubsets,
  checkDirections,
  checkUnfinished,
  checkOpposites,
  checkEchoes,
  checkBounds,
  checkScores,
  checkNothing,
  checkSuperlatives,
  checkStrings,
];

/** Every claim in the answer that the evidence contradicts, in the answer's order. */
export function contradictionsIn(reading: Reading, evidence: Evidence): Contradiction[] {
  const found = withRecall(evidence, (recent) => {
    const completions = checkCompletion(reading, recent);
    if (recent.calls.length === 0) return completions;
    const scene = sceneOf(reading, withoutFalsePage(recent, reading));
    const values = CHECKS.flatMap((check) => check(scene));
    // "It has been cancelled" is one mistake, though it claims both a completion and a state.
    const isRepeat = (finding: Contradiction, at: number): boolean =>
      [...values.slice(0, at), ...(finding.check === 'grounding.state' ? completions : [])].some(
        ({ quote }) => quote.start < finding.quote.end && finding.quote.start < quote.end,
      );
    return [...completions, ...values.filter((finding, at) => !isRepeat(finding, at))];
  });
  return found.sort((a, b) => a.quote.start - b.quote.start);
}

/** Where the page shows a bound field wrongly, the result is the truth, and the page supports nothing. */
function withoutFalsePage(evidence: Evidence, { lexicon }: Reading): Evidence {
  const wrong = (evidence.bindings ?? [])
    .filter(({ shown, value }) => displays(shown, value, lexicon) === false)
    .flatMap(({ shown }) => shown.split('\n').map((line) => line.trim()))
    .filter(Boolean);
  if (wrong.length === 0) return evidence;
  const texts = evidence.texts.map((each) =>
    each.source === 'ui'
      ? { ...each, text: wrong.reduce((text, shown) => text.replaceAll(shown, ''), each.text) }
      : each,
  );
  return { ...evidence, texts };
}
