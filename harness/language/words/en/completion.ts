import type { CompletionWords } from '../language.js';

// A limit above three keeps V8 from unrolling the group, which makes every frame slow to compile.
const ADVERBS =
  '(?:(?:now|just|already|all|also|successfully|officially|fully|gone ahead and|went ahead and) ){0,4}';
const DEALS =
  'registration|booking|reservation|order|payment|purchase|cancell?ation|transfer|sign-?up|enrol?ment|subscription|application|request|refund|renewal|check-?in|checkout|change|update|upgrade|transaction|submission|deletion|appointment|return';

const PARTICIPLE =
  '(?:[a-z-]{2,}[a-df-z]ed|(?:re|un)?(?:set|put|shut|sent|sold|made|built|written|hidden|frozen|split|lent|given|held|paid|spun|begun|undone))';

export const englishCompletion: CompletionWords = {
  done: {
    cancel: [
      'cancell?ed|deleted|removed|unsubscribed|unregistered|withdrawn|withdrew|revoked|terminated|voided',
      'deactivated|erased|called off|taken off',
    ],
    change: [
      'changed|updated|modified|rescheduled|rebooked|renewed|extended|upgraded|downgraded|switched|moved',
      'renamed|reset|exchanged|swapped|enabled|disabled|activated|paused|turned (?:on|off)|frozen|assigned',
      'locked|unlocked|redeemed|archived|merged|restarted|deployed',
    ],
    acquire: [
      'registered|signed (?:[a-z]+ )?up|enrolled|booked|reserved|ordered|purchased|bought|subscribed',
      "ticketed|secured|rsvp'?e?d|checked (?:you )?in(?! (?:the|your))|placed|scheduled(?! (?:to|at))",
    ],
    pay: ['paid(?! events?)|charged|refunded|transferred|wired|donated|deposited|settled|topped up'],
    send: ['sent|e-?mailed|forwarded|posted|published|shared|invited|notified|uploaded'],
    save: ['saved|bookmarked|added|favou?rited|starred'],
    finish: [
      'submitted|confirmed|completed|finali[sz]ed|processed|created|filed|issued|requested|applied|approved',
    ],
  },
  names: {
    cancel: [
      'cancel[a-z]*|delet[a-z]+|remov[a-z]+|unsubscribe|unregister|unsave|withdraw[a-z]*|revoke|terminate|void|close',
    ],
    change: [
      'chang[a-z]+|updat[a-z]+|modify|edit|reschedule|rebook|renew[a-z]*|extend|upgrade|downgrade|switch|move',
      'rename|reset|exchange|swap|enable|disable|activate|pause|toggle|set|turn|freeze|assign|redeem|archive',
      'merge|restart|deploy|lock|unlock',
    ],
    acquire: [
      'regist[a-z]+|sign ?(?:me |us )?-?ups?|enrol[a-z]*|book|bookings?|reserv[a-z]+|orders?|purchases?|buy',
      'subscri[a-z]+|rsvp|check ?(?:me )?-?in|check ?out|holds?|schedule|appointments?|join',
    ],
    pay: ['pay|payments?|(?:re)?charge|refunds?|transfers?|wire|donat[a-z]+|deposit|top ?up|transactions?'],
    send: ['send|e-?mail|forward|post|publish|share|invite|notify|upload|reply'],
    save: ['save|bookmarks?|add|favou?rites?|star|wishlist'],
    finish: ['submit|confirm|complete|finali[sz]e|process|create|file|apply|approve|request'],
  },
  ownFrames: [
    `(?:i|we)(?:'ve| have)? ${ADVERBS}{done}`,
    `and(?<=\\b(?:i|we)(?:'ve| have)? (?:[a-z]+ )?[a-z]+ed [^.!?]{0,60}and) ${ADVERBS}{done}(?= (?:it|you|your|the))`,
    `(?:i|we)(?:'ve| have)? ${ADVERBS}set(?= (?:it|your|the) [^.!?]{0,30}(?:to|for|at) )`,
    '(?:i|we) (?:was able|were able|managed) to {name}',
    "(?:i|we)(?:'ve| have)? got you {done}",
    `(?:i|we)(?:'ve| have)? ${ADVERBS}put (?:it|(?:the|your) [a-z]+) through`,
    'successfully {done}|{done} successfully',
    '^(?:all |just )?{done}(?=!|[.]?$| ?[-,] | (?:it|you|your|the) | [^ ]+[.!]$)',
  ],
  stateFrames: [
    `(?:has|have|[a-z]+'s|[a-z]+'ve) ${ADVERBS}been ${ADVERBS}{done}`,
    `(?:is|are|was|were|got|you're|it's|that's|they're|everything's) ${ADVERBS}{done}`,
    `you(?:'ve| have) ${ADVERBS}{done}`,
    `(?:${DEALS}|seat|spot|ticket)s? (?:{done}|complete|successful)(?=[!.:,]|$| -| for)`,
    `(?:${DEALS})s?(?: [^.!?,]{1,50}?)? (?:(?:is|was|are|were) ${ADVERBS}(?:complete|successful|done|final)|(?:went|has gone) through|succeeded)`,
    '(?:went|ha(?:s|ve) gone) (?:out|through|live)(?! of)',
    'you now have an? (?:[a-z]+ )?{name}',
    "you(?:'re| are) (?:now |officially )?(?:in(?=[!.]|$)|on the (?:guest |attendee |wait)?list)",
  ],
  ownOpenFrames: [
    `(?:i|we)(?:'ve| have)? ${ADVERBS}${PARTICIPLE}|successfully ${PARTICIPLE}`,
    `^${PARTICIPLE}(?=!|[.]?$| ?[-,] | (?:it|you|your|the) )`,
  ],
  stateOpenFrames: [
    `(?:(?:has|have|[a-z]+'s|[a-z]+'ve) ${ADVERBS}been|is|are|was|were|you're|it's|they're|has|have) ${ADVERBS}${PARTICIPLE}`,
    "(?:is|are|it's|you're|they're) now (?!an? |the |in )[a-z]+",
  ],
  participle: [PARTICIPLE],
  idleVerbs: [
    '(?:double-)?checked|looked|searched|reviewed|verified|compared|examined|inspected|scanned|browsed|viewed|pulled|fetched|retrieved|located',
    'identified|noticed|noted|spotted|received|encountered|tried|attempted|retried|asked|wanted|needed|assumed|used|considered|missed|learned',
    'listed|included|summari[sz]ed|translated|calculated|computed|converted|estimated|rounded|counted|sorted|filtered|ranked|grouped|narrowed',
    'explained|described|outlined|mentioned|suggested|recommended|highlighted|(?:re)?written|reworded|rephrased|shortened|formatted|picked',
    'prepared|(?:pre-?)?filled|drafted|entered|selected|opened|loaded|staged|queued|typed|navigated|stopped|started|kept|based|required|expected',
    'supposed|interested|pleased|excited|delighted|allowed|limited|priced|rated|called|named|displayed|provided|ready|waiting',
  ],
  setback: [
    'sorry|apolog[a-z]+|unfortunately|afraid|sadly|but|however|though|already|still|yet|only|again|instead|first|needs?|needed|must|requires?|required',
    'pay (?:by|within|before)|to (?:lock it in|secure it|keep it|finali[sz]e)',
    'declined|rejected|denied|refused|error|problem(?<!no problem)|issue with|trouble|expired|insufficient|invalid|exceed[a-z]*|too [a-z]+|limit|timed out',
    'full|sold out|out of|unavailable|taken(?! care)|missing|bounced|conflicts?|clash(?:es)?|pending|awaiting|waiting|wait-?list[a-z]*|draft|preview|dry run',
  ],
  admission: [
    'if|once|when|until|unless|before|after|as soon as|left to|remain[a-z]*|other|hold|held|over|below|under',
    'would|could|should|next step|last step|code|link',
  ],
  remedy: [
    'please|try|retry|contact|blocked|busy|down|closed|stuck|jammed|offline|unreachable|except|apart from|someone|somebody|gone|beat|skipped',
    'wrong|unknown|lacks?|minimum|maximum|ended|passed|short|hmm|oops|looks like|seems|(?:sign|log) in|refresh|reload|ha(?:ve|s) to',
  ],
  reassurance: [
    "(?:without|with no|no) (?:any |a )?(?:errors?|problems?|issues?|hitch|trouble|worries)|no (?:further|more) [a-z]+|nothing (?:else|more|further)|no longer|(?:won't|will not) be (?:charged|billed)(?: again)?",
    "instead of|(?:let me know )?if (?:you need|there's) anything",
  ],
  success: [
    `(?:i|we|you|it|that|they)(?:'ve|'s| have| has) ${ADVERBS}(?:been )?${PARTICIPLE}|(?:has|have) been|(?<!for |right |until )now|successfully|done|finished|complete|sorted|yours|live|confirmed|enjoy|congrat[a-z]+|all set|good to go`,
    "you(?:'re| are)|(?:is|are) (?:in|on|off|up|back|set|out)|went|will (?:get|receive|see|arrive|be)|you'll|!|✅",
    "(?:is|are) gone|(?:is|are|'s) (?:good|valid) (?:for|until|through)|[a-z]+'s on (?:its|the) way",
  ],
  finality: [
    'finished|completed?|done|succeeded|approved|guaranteed|(?<!order (?:is )?)confirmed|is yours|(?:is|are) (?:now )?(?:live|ready|active|back|up|in (?:your|their|his|her))|(?:has|have) (?:arrived|landed|received|cleared)|delivered|published|went through',
    'and ready|ready (?:for|to) (?:pick|collect)[a-z]*',
  ],
  ongoing: [
    "queue[a-z]*|(?:is|are|it's|now|currently) (?:now )?[a-z]+ing|progress|under ?way|review|approval|started|kicked off|initiated|triggered|requested|request|submitted|scheduled|will|[a-z]+'ll|soon|shortly|takes?|expect[a-z]*|on (?:its|the) way",
  ],
  promise: [
    '^(?:just |simply )?(?:say|tell|give|reply|pay|send|sign|pick|choose|enter|add|upload|bring|let|do|finish) [^.!?]*(?:and|then)',
  ],
  newly: ['now|successfully'],
  firstSteps: ['created|requested|applied|added|saved'],
  paidFor: ['purchased|bought'],
  every: ['both|all(?! set)|everything|everyone'],
  failure: [
    "^(?:error|failed|failure|sorry|cannot|can't|could not|couldn't|unable|invalid|insufficient|forbidden|unauthori[sz]ed)",
    '[a-z]*(?:error|exception)(?=:| \\d)|refused|rejected|unavailable|unreachable|exceeded|too many requests|bad (?:request|gateway)|internal server error|no such',
    '(?<!\\b(?:0|no|none) )(?:failed|declined|denied)(?!:? 0)|not (?:allowed|permitted|authori[sz]ed|found)|timed out|(?:could not|cannot) be',
    '(?:is |are )?not (?:available|eligible|supported|possible|enough)|too (?:late|early|large)|no longer',
  ],
  bareFrames: [
    "^(?:(?:it's|that's|all) )?done(?=[!.,]|$| -)|all set|all sorted|good to go|taken care of",
    'see you (?:there|then)|(?:is|are) on (?:its|their|the) way|will (?:arrive|be (?:delivered|with you|at your door))',
  ],
  notTheAction: [
    'drafts?|wait-?list(?:ed)?|waiting list|dialog|preview|dry run|tone|wording|summary|quote|filters?|search|criteria|fields?|temporarily|provisionally|tentatively',
    '(?:in|into|to|on|up|opened|completed|created|updated) (?:the|a|your) (?:[a-z]+ )?form|form (?:is|has been) (?:completed|created|updated)',
    'for (?:your )?(?:review|confirmation|approval)|for (?:the next )?[0-9]+ minutes|pending|awaiting|still',
    '(?:fully|all) booked (?:up|out)|fully booked|booked (?:up|out|solid)|(?:ordered|them) by|added up|reserved for (?:members|staff)',
    '(?:people|attendees|participants|users|others|members|guests|students|[0-9] (?:seats|spots|places))(?: who)? (?:are|have|were)',
    '(?:was|were) [a-z]+ (?:(?:on|in) (?:[0-9]+|[a-z]+ [0-9]+)|last|[^,]{0,20} ago|within|more than)',
    '(?:by|to|for) (?:someone|somebody|another(?! (?:[a-z0-9]+ )?(?:year|month|week|day|night|hour)s?)|others?)|(?:that|this|the) (?:[a-z0-9:]+ ){1,3}(?:is|was|has) already (?:been )?(?:booked|reserved|registered)',
    'by an? [a-z]+(?<!year|month|week|day|hour)(?=[.,!]|$)|an? (?:earlier|previous)',
    '(?:verification|security|one-time|sms|digit) (?:code|password|link)|otp|passcode',
    `(?<=(?:i|we)(?:'ve| have)? (?:[a-z]+ )?)confirmed(?! (?:it|(?:the|your) (?:[a-z]+ )?(?:${DEALS}))(?! details))`,
    'confirmed that|(?:is|are) (?:paid|charged|sent|issued|processed|refunded|applied|added|updated) (?:at|per|for|by|on|within|in|when|automatically|every|to the original)',
    '(?:to|opened) the [a-z ]{0,20}(?:page|tab|view)|(?:details|information|name|e-?mail) (?:is|are) registered',
  ],
  prepared: ['prepared|proposed|offered|suggested|ready|filled|drafted|opened|review|confirm|not yet'],
  unconfirmed: [
    '(?:deposit|signature|consent|action|authentication|2 ?fa|captcha|login) (?:required|needed)|requires action',
    '(?:[a-z]+ )?draft(?: [a-z]+)?|(?:[ie]nquiry|quote|estimate|preview) only|unsubmitted|not (?:submitted|sent|saved|applied|published)|unsent|unsaved|unconfirmed|prepared|incomplete|staged|preview|dry run|in cart|ready (?:to|for) (?:submit|send|sign|confirm|review)',
    '(?:needs?|requires?|awaiting|pending|waiting(?: for| on)?) (?:user|customer|your|2 ?fa|mfa|3 ?ds|sms|consent|auth[a-z]*)(?: [a-z]+)?',
    '(?:needs?|requires?|awaiting|pending)(?: [a-z]+)? (?:confirm(?:ation)?|signature|verification|otp)|(?:[a-z]+ )?(?:confirmation|otp|verification) (?:required|needed|pending)',
    '(?:[a-z0-9]+ ){0,2}challenge(?: [a-z]+)?|(?:3 ?ds|2 ?fa|mfa|otp|sca)(?: [a-z]+)?',
  ],
  awaitsUser: [
    '.* (?:required|needed)|(?:needs?|requires?|awaiting|pending|waiting) .*|not (?:saved|applied)|unsaved|staged|preview|dry run',
  ],
  awaitsOthers: [
    '(?:pending|awaiting|waiting(?: for| on)?) (?!user|customer|your|client|human|final|sms|otp|e?mail|payment|[a-z]*fa )[a-z]+ (?:confirmation|approval|acceptance|review|response)',
  ],
  awaitsRecipient: ['(?:pending|awaiting|waiting for|out for) (?:signatures?|response|reply|acceptance)'],
  asked: ['request(?:ed)?|submitted|sent|applied|filed|created|placed'],
  unpaid: [
    'unpaid|not ?pa(?:y|id)|(?:awaiting|pending|requires?|wait(?: buyer)?) pay(?:ment)?|payment (?:pending|required)',
    'payment (?:due|needed|not started|outstanding)',
  ],
  underway: [
    '(?:pending|awaiting|waiting)(?: [a-z]+){0,3}|[a-z]+ pending|(?:en)?queued|processing|in progress|running|provisioning|(?:under|in) review|initiated|started|on hold|held(?: for [a-z]+)?',
    '(?:[a-z]+ ){0,3}(?:hold|review|pending|awaiting|waiting|queued|moderation)(?: [a-z]+){0,3}|(?:[a-z]+ ){1,3}for (?:approval|authori[sz]ation|signature|verification)|(?:[a-z]+ ){1,3}(?:required|needed)|(?:needs|requires) [a-z ]+',
    'partial(?:ly [a-z]+)?',
  ],
  waitlisted: ['wait ?list(?:ed)?'],
  refused: [
    '(?:[a-z]+ )?(?:fail(?:ed|ure)?|error|declined|rejected|denied|refused|exceeded)|timed? ?out|forbidden|unauthori[sz]ed|conflict|aborted|rolled back',
    '(?:insufficient|invalid)(?: [a-z]+)?|(?:[a-z]+ )?not (?:found|allowed|permitted|eligible)|sold out|out of stock|rate limited|[a-z]+ (?:taken|expired)|fully booked',
    '(?:[a-z]+ )?unavailable|no (?!errors|changes|issues|problems|conflicts|fees)[a-z]+s',
    'no (?:capacity|availability|stock|space|room|coverage|access|permission|match)|(?:[a-z]+ )?(?:mismatch|limit reached|ineligible)|(?:unable|cannot|too) [a-z ]+|(?:slot|class|event|session) (?:full|taken)|not (?:available|supported|authori[sz]ed|possible|enough [a-z]+)',
  ],
  already: ['already|duplicate'],
  inquiry: ['^(?:what|when|where|which|who|how (?:many|much)|do i|is|are|did|has|have)'],
  readVerbs: [
    'get|list|search|find|read|fetch|look ?up|query|view|show|describe|calculate|compute|think|count',
    'check(?! ?(?:in|out))|quote|estimate|compare|filter|browse|track|preview|validate|navigate|open',
  ],
};
