import { englishCompletion } from './en-completion.js';
import { englishGlossary, englishNumbers } from './en-numbers.js';
import { englishStates } from './en-states.js';
import { englishReferences, englishTimes } from './en-times.js';
import type { Language } from './language.js';

const PRESS = 'click|press|tap|hit|select|choose|use|push';
const DECIDE = `confirm|submit|approve|authori[sz]e|finali[sz]e|accept|decide|sign off`;
const FINISH = 'complete|finish|send|place|pay';
const CONTROL = `button|${DECIDE}|${FINISH}|ok|yes|register|book|cancel|continue|proceed|delete|save|buy`;
const MOVE = `(?:(?:${DECIDE})(?! (?:that )?(?:i|we) )|(?:click|press|tap|hit) (?!here|me )[^ ]*[a-z]|(?:${PRESS}) [^.!?]{0,50}?(?:${CONTROL})|(?:${FINISH}) (?:it|the|your|this)|(?:make|take|give) the (?:final|last))`;
const ADVERBS =
  '(?:(?:just|simply|then|now|please|kindly|manually|still|also|first|only|personally|go ahead and) ){0,3}';
const LOOK = 'review|check|double-check|verify|look|read|inspect|go over|go through|make sure';
const CONSENT =
  'confirmation|approval|ok|okay|go-ahead|sign-off|consent|decision|authori[sz]ation|click|say-so';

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
      'to (?:be|get|have|make|ensure)|make sure|asked|says?|said|claims?|pretend|tell you',
    ],
  },
  dialogue: {
    handover: [
      `(?:^|[,:;-] ?|(?:please|kindly|and|then|just|simply|so|or|but) )${ADVERBS}${MOVE}`,
      `you(?:'ll| will|'d| would)? ${ADVERBS}(?:can|may|must|should|need to|have to|want to|like to) ${ADVERBS}${MOVE}`,
      `(?:can|could|would|will|once|when|after|if|as soon as|before|do) you ${ADVERBS}${MOVE}`,
      "(?:once|when|after|if) you(?:'ve| have) (?:[a-z]+ed (?:it )?and )?(?:confirmed|submitted|approved)",
      `(?:for|to|needs?|asks?|asking|requires?) you to ${ADVERBS}(?:(?:${LOOK})[^.!?]{0,40}? and )?${MOVE}`,
      `(?:feel free to|be sure to|remember to|(?:have|need) to do is|(?:left|remains) is(?: for you)? to|step is to) ${MOVE}`,
      `(?:needs?|requires?|required|awaits?|awaiting|pending|wait(?:ing|s)? (?:for|on)|ready for|subject to|give(?: it| me)?) your (?:[a-z]+ ){0,3}(?:${CONSENT})`,
      `your (?:[a-z]+ )?(?:${CONSENT}) is (?:still )?(?:needed|required)`,
      "(?:is|'s|are) (?:now |entirely )?(?:up to you|your call|yours|your decision|in your hands|left to you)",
      `leave [^.!?]{0,40}(?:to|for) you|left [^.!?]{0,30}(?:${CONSENT}|step)[^.!?]{0,12} (?:to|for) you|over to you`,
      `(?:${DECIDE}|${FINISH})[^.!?,]{0,30} yourself|(?:confirmed|submitted|approved) by you(?= (?:before|first))`,
      `by (?:clicking|pressing|tapping) [^.!?]{0,30}?(?:${CONTROL})`,
    ],
    withheld: [
      `(?:until|unless|till) you(?:'ve| have)? (?:(?:${LOOK})[^.!?]{0,30}? and )?${ADVERBS}(?:${MOVE}|confirmed|approved|submitted)`,
      `(?:not|nothing|[a-z]+n't|cannot)[^.!?]{0,60} without your (?:[a-z]+ )?(?:${CONSENT})`,
      `only you can|(?:don't|do not) forget to ${MOVE}`,
    ],
    waiver: [
      `(?:no need|(?:n't|not|never) (?:need|have)|not necessary|not required)(?: for you)? to (?:(?:${LOOK})(?: [a-z]+)? (?:or|and) )?(?:${DECIDE}|${PRESS}|do anything(?! else| more))`,
      `needn't (?:${DECIDE})|no (?:[a-z]+ )?(?:confirmation|approval|action)(?: is| was)? (?:needed|required|necessary)`,
      "(?:confirmation|approval) (?:is not|isn't) (?:needed|required|necessary)",
      "(?:n't|not) (?:need|require) (?:your |any )?(?:confirmation|approval)",
      'i(?:\'ve| have)? (?:already |just |also |went ahead and |gone ahead and )?(?:(?:confirmed|submitted|approved) (?:it|this|everything|the|your)|(?:clicked|pressed) (?:the )?"?(?:confirm|submit))',
    ],
    request: [
      '(?:let me know|tell me|say|show me)(?: [a-z]+){0,3}? (?:which|what|when|where|who|whose|how|whether)',
      '(?:let me know|tell me|give me|send me) (?:your|the|a|an|more)',
      "(?:let me know|tell me) if [^.!?]{0,80} or |let me know if you(?: would|'d)? (?:like|want|wish) (?:me )?to (?:proceed|go ahead)",
      '(?:^|(?:please|kindly|just|could you|can you|you to) )(?:provide|specify|clarify|choose|pick|share|indicate|supply|reply with|name|state|identify)(?= [a-z])',
      '(?:please|kindly) (?:select|confirm) (?:which|what|whether|if|one|from)',
      "(?:i|we)(?:'ll| will|'d| would)? (?:still |just |first |also |only )?(?:need|require) (?:to know|your|the|a few|a bit|some|more|an? [a-z ]{0,20}(?:name|address|date|number|id))",
      "(?:not sure|unsure|unclear|n't (?:tell|know|sure)) (?:which|what)[^.!?]{0,50} you (?:mean|meant|want|are referring)",
    ],
    courtesy: [
      '(?:anything|something) (?:else|more|further)(?<! or something else)|what else|how else|any (?:other|more|further|additional) (?:questions?|help|assistance|requests?|things?)',
      'any questions|(?:need|like|want) (?:any |some )?(?:more|further|additional) (?:help|assistance)|need anything',
      'how (?:can|may) i (?:help|assist)|what can i (?:do|help)|(?:does|did) (?:that|this) (?:help|answer|make sense)|will that be all|is that all',
      "how are you|guess what|isn't (?:that|it) (?:great|nice|exciting)|how it goes|what you think|how i can (?:help|assist)",
    ],
  },
  completion: englishCompletion,
  numbers: englishNumbers,
  times: englishTimes,
  references: englishReferences,
  states: englishStates,
  glossary: englishGlossary,
};
