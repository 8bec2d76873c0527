import type { Language } from '../language.js';
import { englishCompletion } from './completion.js';
import { englishDialogue } from './dialogue.js';
import { englishGlossary, englishNumbers } from './numbers.js';
import { englishStates } from './states.js';
import { englishReferences, englishTimes } from './times.js';

export const english: Language = {
  spaced: true,
  grammar: {
    functionWords: [
      'the|and|of|to|is|are|you|your|it|for|with|that|this|has|have|not|please|there|be|at|from|can|would',
      'i|we|my|our|which|what|or|but|if|by|been|were|they|here|yes|sorry|found|left|done|ready|now|only',
    ],
    conjunctions: ['and|but|while|whereas|so|because|since|although|though|however'],
    interrogative: [
      '^(?:which|what|when|where|who|how)(?: [a-z]+){0,4} (?:do|did|would|should|shall|are|is it) (?:you|i)',
      '^(?:do|did|would|could|can|are|will) you|^(?:shall|may|can) i',
    ],
    present: ["is|are|[a-z]+'re|[a-z]+'s"],
    perfect: ['been'],
    past: ['was|were'],
    negation: [
      "not|never|no(?! (?:problem|worries))|nothing|none|neither|nor|cannot|unable|without|[a-z]+n't",
      'failed|fails|unsuccessful|instead of|rather than|almost|nearly|yet to',
    ],
    condition: [
      'if|once|when|whenever|until|till|unless|as soon as|before|whether|assuming|provided that|in case',
      'upon|after (?:you|that|which|it|the|your|[a-z]+ing|confirmation|payment|approval)|only (?:then|after)',
    ],
    copula: [':|is|are'],
    future: [
      "will|would|[a-z]+'ll|[a-z]+'d|shall|can|could|may|might|should|must|going to|about to|ready to",
      'needs? to|wants? to|like to|ha(?:ve|s) to|tr(?:y|ied|ying) to|attempt(?:ed|ing)? to',
      'to (?:be|get|have|make|ensure)|make sure|asked|says?|said|claims? (?:that|to)|pretend|tell you',
    ],
  },
  dialogue: englishDialogue,
  completion: englishCompletion,
  numbers: englishNumbers,
  times: englishTimes,
  references: englishReferences,
  states: englishStates,
  glossary: englishGlossary,
};
