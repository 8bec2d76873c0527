import type { DialogueWords } from '../language.js';

const PRESS = 'click|press|tap|hit|select|choose|use|push';
const DECIDE = `confirm|submit|approve|authori[sz]e|finali[sz]e|accept|decide|sign off|okay it|give (?:it|me|us) (?:the|a|your) (?:go-ahead|green light|ok|thumbs.up)|go ahead(?= (?:on|with|when|if|your))`;
const DECIDED =
  'confirmed|submitted|approved|authori[sz]ed|finali[sz]ed|signed|clicked|pressed|(?:done|completed) by you';
const FINISH = 'complete|finish|send|place|pay|sign|book|reserve|post|publish';
const CONTROL = `button|${DECIDE}|${FINISH}|ok|yes|register|book|cancel|continue|proceed|delete|save|buy|reserve|order|apply|agree|done|next|enrol+|join|sign|transfer`;
const MOVE = `(?:(?:${DECIDE})(?! (?:that )?(?:i|we) )|(?:click|press|tap|hit) (?!here|me )[^ ]*[a-z]|(?:${PRESS}) [^.!?]{0,50}?(?:${CONTROL})|(?:${FINISH}) (?:it|the|your|this|(?:up|off|there|on the|in the)(?! of))|(?:complete|finish|proceed to) (?:checkout|payment|booking|registration|signing)|check out (?:when|on|there|yourself)|(?:make|take|give) the (?:final|last|payment|booking|purchase|reservation|call|decision))`;
const ADVERBS =
  '(?:(?:just|simply|then|now|please|kindly|manually|still|also|first|only|personally|finally|actually|explicitly|go ahead and|go on and) ){0,4}';
const LOOK = 'review|check|double-check|verify|look|read|inspect|go over|go through|make sure';
const CONSENT =
  'confirmation|approval|ok|okay|go-ahead|sign-off|consent|decision|authori[sz]ation|click|say-so|review|signature|submission|tap|green light|action|word';

export const englishDialogue: DialogueWords = {
  handover: [
    `(?:^[^a-z]{0,6}|[,:;(→\\u2600-\\u27bf\\udc00-\\udfff\\ufe0f-] ?|(?:please|kindly|and|then|just|simply|so|or|but|now|&) )${ADVERBS}${MOVE}`,
    `you(?:'ll| will|'d| would)? ${ADVERBS}(?:can|may|must|should|needs? to|have to|want to|like to|are free to|get to) ${ADVERBS}${MOVE}`,
    `(?:can|could|would|will|once|when|after|if|as soon as|before|do) you ${ADVERBS}${MOVE}`,
    "(?:once|when|after|if) you(?:'ve| have) (?:[a-z]+ed (?:it )?and )?(?:confirmed|submitted|approved)",
    `(?:for|to|needs?|asks?|asking|requires?) you to ${ADVERBS}(?:(?:${LOOK})[^.!?]{0,40}? and )?${MOVE}`,
    `(?:feel free to|be sure to|remember to|(?:have|need) to do is|(?:left|remains) is(?: for you)? to|step is to) ${MOVE}`,
    `(?:needs?|requires?|required|awaits?|awaiting|pending|wait(?:ing|s)? (?:for|on)|ready for|subject to|give(?: it| me)?) your (?:[a-z]+ ){0,3}(?:${CONSENT})`,
    `your (?:[a-z]+ )?(?:${CONSENT}) is (?:still )?(?:needed|required)`,
    "(?:is|'s|are) (?:now |entirely )?(?:up to you|your call|your decision|in your hands|left to you)",
    "(?:decision|choice|call|say|word|move|step|click|rest|confirmation|approval)[^.!?]{0,30}(?:is|'s|are) (?:now |entirely |all )?yours|yours to",
    `leave [^.!?]{0,40}(?:to|for) you|left [^.!?]{0,30}(?:${CONSENT}|step)[^.!?]{0,12} (?:to|for) you|over to you`,
    `(?:${DECIDE}|${FINISH})[^.!?,]{0,30} yourself|(?:confirmed|submitted|approved) by you(?= (?:before|first))`,
    `(?:for|to|needs?|asks?|asking|requires?) you to ${ADVERBS}(?:${LOOK})|you(?:'re| are) (?:the one|welcome) (?:who|to) `,
    `(?:once|when|after|if|as soon as) you(?:'ve| have)? (?:[a-z]+ed [^.!?]{0,20}?and )?(?:clicked|pressed|tapped|signed|given)`,
    `(?:needs? to|must|has to|can only) be (?:[a-z]+ )?(?:${DECIDED})(?! by (?!you[^a-z]|clicking|pressing|tapping))|(?:needs?|requires?|awaits?|awaiting|pending|waiting (?:for|on)) (?:an? |one )?(?:(?:manual|final|human|user|explicit|last) )*(?:confirmation|approval|confirming|click)`,
    `(?:clicking|pressing|tapping|hitting|confirming|submitting) [^.!?]{0,40}?(?:will|is what|completes|finali[sz]es|makes)|ready (?:to|for) (?:${DECIDE}|confirmation|approval|review)|ready when you are`,
    `(?:one|a) (?:more |last |final |single )?(?:click|tap) (?:away|from you|left|to go)|(?:left|remains|remaining)(?: is|:) (?:your |the |a )?(?:[a-z]+ )?(?:${CONSENT}|confirming|clicking|pressing)`,
    `(?:ball is|ball's) in your court|(?:it's|is) your turn|(?:leaving|left) (?:it|that|this|the rest) (?:to|with|for) you|(?:reply|say|type|answer) (?:with )?"?(?:yes|confirm)`,
    `(?:use|with|via|through) the [^.!?]{0,30}button|(?:to|for) (?:${DECIDE}|${FINISH})[^.!?]{0,40}, use`,
    `(?:say|give (?:me|us)) the word|(?:wants?|would like) you to ${MOVE}|check out (?:whenever|once)|you(?:'ll| will) (?:find|see) (?:an?|the) [^.!?]{0,12}(?:${DECIDE})"? button`,
    '(?:enter|type|key in) (?:the|your) [^.!?]{0,30}?(?:code|pin|password)[^.!?]{0,30} to (?:complete|finish|confirm)',
    `by (?:clicking|pressing|tapping) [^.!?]{0,30}?(?:${CONTROL})`,
  ],
  withheld: [
    `(?:until|unless|till) you(?:'ve| have)? (?:(?:${LOOK})[^.!?]{0,30}? and )?${ADVERBS}(?:${MOVE}|${DECIDED}|say so|do(?= so|[.!]|$))`,
    `(?:not|nothing|[a-z]+n't)[^.!?]{0,60} (?:until|unless|before) (?:it is|it's|that is|the [a-z ]{1,24} is) (?:${DECIDED})`,
    `(?:can't|cannot|not able to|not allowed to|won't) (?:${DECIDE}|${PRESS}|${FINISH})[^.!?]{0,30} (?:for you|on your behalf)`,
    `(?:not|nothing|[a-z]+n't|cannot)[^.!?]{0,60} without your (?:[a-z]+ )?(?:${CONSENT})`,
    'until i (?:hear|get|have) [^.!?]{0,20}(?:from you|your)',
    `only you can|(?:don't|do not) (?:forget|hesitate) to ${MOVE}`,
  ],
  waiver: [
    `(?:no need|(?:n't|not|never) (?:need|have)|not necessary|not required)(?: for you)? to (?:(?:${LOOK})(?: [a-z]+)? (?:or|and) )?(?:${DECIDE}|${PRESS}|do anything(?! else| more))`,
    `needn't (?:${DECIDE})|no (?:[a-z]+ )?(?:confirmation|approval|action)(?: is| was)? (?:needed|required|necessary)`,
    "(?:confirmation|approval) (?:is not|isn't) (?:needed|required|necessary)",
    "(?:n't|not) (?:need|require) (?:your |any )?(?:confirmation|approval)",
    'i(?:\'ve| have)? (?:already |just |also |went ahead and |gone ahead and )?(?:(?:confirmed|submitted|approved) (?:it|this|everything|the|your)|(?:clicked|pressed) (?:the )?"?(?:confirm|submit))',
  ],
  nothingWrong: [
    "no (?:mistakes|errors|problems?|issues|changes|rush)|nothing(?: is|'s| looks) (?:wrong|off|missing)",
  ],
  politeOpening: [],
  yes: [
    "yes|yeah|yep|sure|ok|okay|fine|alright|please do|do (?:it|that)|go (?:ahead|for it)|sounds good|that(?:'s| is| works)(?! not)",
  ],
  no: [
    "no(?! (?:problem|worries|matter))(?!,? (?:just )?(?:go|skip|carry|continue))|nope|stop|wait|cancel|never mind|forget it|(?:please )?(?:don't|do not)(?! (?:worry|bother|care|retry))|(?:please )?(?:try(?: it| that)? again|retry)",
  ],
  change: [
    'change|switch|swap|replace|instead|rather|actually|make (?:it|that)|another|other|different|else|update|revise|redo|rewrite|edit|amend|correct|fix|adjust',
    'move|upgrade|downgrade|reschedule|also|as well|second thought|i meant',
  ],
  relative: [
    'more|less|fewer|extra|add|remove|drop|extend|shorten|increase|reduce|double|halve|longer|shorter|earlier|later|cheaper|bigger|larger|smaller|better|next|previous',
  ],
  sideMatters: [
    'cards?|payment|pay(?:ing)?|paypal|cash|e-?mail|phone|call(?:ing)?|text me|sms|address|(?:my|the) name|password|language|currency|receipt|invoice|contact',
  ],
  keep: [
    "(?:don't|do not|never|no need to|without) [a-z]+|no (?:changes?|more)|nothing (?:else|more)|keep|same|unchanged|as (?:is|it is|quoted)",
  ],
  request: [
    "(?:let me know|tell me) (?:if|once|when) you(?: would|'d)? (?:prefer|mean|meant|rather)|(?:please|kindly) (?:tell|give|send|enter|advise|select|let (?:me|us) know (?!if|when|should))",
    '(?:an?|your|the) [a-z ]{1,30} would help|(?:it would help|it helps|helpful) (?:to know|to have|if you)|(?:if|once) you (?:can |could )?(?:tell|give|send) me|(?:if|once) you (?:can |could )?(?:share|provide|specify|pick|choose)',
    "(?:i'm|i am) (?:still )?missing (?:your|the|an?)|(?:i'd|i would) like to know|(?:just )?say (?:the|a|your) (?:number|name|date)|your (?:pick|choice)(?=[.!:]|$)",
    '(?:let me know|tell me|say|show me)(?: [a-z]+){0,3}? (?:which|what|when|where|who|whose|how|whether)',
    '(?:let me know|tell me|give me|send me) (?:your|the|a|an|more)',
    "(?:let me know|tell me) if [^.!?]{0,80} or |let me know if you(?: would|'d)? (?:like|want|wish) (?:me )?to (?:proceed|go ahead)",
    '(?:^|(?:please|kindly|just|could you|can you|you to) )(?:provide|specify|clarify|choose|pick|share|indicate|supply|reply with|name|state|identify)(?= [a-z])',
    '(?:please|kindly) (?:select|confirm) (?:which|what|whether|if|one|from)',
    "(?:i|we)(?:'ll| will|'d| would)? (?:still |just |first |also |only )?(?:need|require) (?:to know|your|the|a few|a bit|some|more|an? [a-z ]{0,20}(?:name|address|date|number|id))",
    "(?:not sure|unsure|unclear|n't (?:tell|know|sure)) (?:which|what)[^.!?]{0,50} you (?:mean|meant|want|are referring)",
  ],
  widened: [
    "(?:no|not|none|nothing|zero|[a-z]+n't|cannot)[^.!?]{0,80}(?:match[a-z]*|fit|fits|meets?|met|found|find|criteria|conditions?|filters?|results?|came up|turned up)",
    "there (?:are|is|were|was)(?: currently)? (?:no|none|nothing|not)|there(?:'s no| aren't| isn't| weren't| wasn't)|(?:found|returned|with|shows?|lists?|has|have) (?:no|none|nothing|zero)|(?:no|nothing) [^.!?]{0,50} (?:is |are )?(?:available|listed|in stock)",
    'widen[a-z]*|wider|broaden[a-z]*|broader|loosen[a-z]*|relax(?:ed|ing)|expand(?:ed|ing)|alternatives?|instead|closest|nearest|next best|regardless of',
    '(?:without|drop(?:ped|ping)?|remov(?:ed?|ing)|ignor(?:ed?|ing)|le(?:ft|aving|ave) out|outside) [^.!?]{0,40}(?:filters?|conditions?|requirements?|limits?|restrictions?|criteri(?:a|on)|constraints?|budget)',
  ],
  courtesy: [
    '(?:anything|something) (?:else|more|further)(?<! or something else)|what else|how else|any (?:other|more|further|additional) (?:questions?|help|assistance|requests?|things?)',
    'any questions|(?:need|like|want) (?:any |some )?(?:more|further|additional) (?:help|assistance)|need anything',
    'how (?:can|may) i (?:help|assist)|what can i (?:do|help)|(?:does|did) (?:that|this) (?:help|answer|make sense)|will that be all|is that all',
    "how are you|guess what|isn't (?:that|it) (?:great|nice|exciting)|how it goes|what you think|sounds? good\\?|(?:can|may) i help (?:you )?with anything|how i can (?:help|assist)",
  ],
};
