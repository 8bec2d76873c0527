import { englishContrasts } from '../contrasts.js';
import type { StatusWords } from '../value-words.js';

/** A predicate's end: "is free", and not "is free parking". */
const END =
  '(?= ?[,.!;:|)(-]|$| (?:and|but|so|now|today|tonight|right now|at|in|for|on|until|though|too|already|yet|anymore|as|with|because|due)\\b)';
const CAN_BE = "can(?:not|'t)? (?:still |also )?be";
const YOU_CAN = "can(?:not|'t)? (?:still |also )?";

export const englishStates: StatusWords = {
  scales: {
    ...englishContrasts,
    supply: {
      available: {
        values: 'available|availability|in ?stock|low stock|on shelf|vacant|bookable|open|idle',
        said: `available${END}|available to|in stock|on the shelf|(?:has|have|are|is) (?:still )?(?:some |plenty of )?(?:room|space|availability|(?:seats|spots|places|tickets|rooms)(?= left| available| open|${END}))`,
      },
      gone: {
        values:
          'unavailable|sold ?out|out of stock|full|fully booked|checked out|on loan|occupied|in use|busy|taken|waitlist(?: only)?|backorder(?:ed)?',
        said: `unavailable|sold[ -]out|out of stock|full${END}(?<!in full)|fully booked|booked (?:up|out)|checked out${END}|on loan|at capacity`,
      },
    },
    opening: {
      open: {
        values: 'open|opened|open now',
        said: `open${END}(?<!(?:to|please|can|will|they|doors|we) open)`,
      },
      closed: { values: 'closed|temporarily closed', said: 'closed|shut' },
    },
    cost: {
      free: {
        values: 'free|complimentary',
        said: `(?<![a-z]-|feel |are you |you're |you are |(?:seats?|spots?|slots?|rooms?|tables?|desks?|courts?|he|she|they|them) (?:is|are) (?:still )?)free(?:(?! (?:at|on|until|now|right now|tonight)\\b)${END}| of charge| to (?:attend|join|enter|use))|(?<=an? )free(?= (?:event|class|workshop|course|session))|at no (?:cost|charge)|costs nothing`,
      },
      charged: { values: 'paid|chargeable', said: '(?<=an? )paid(?= [a-z])' },
    },
    payment: {
      paid: {
        values: 'paid|settled',
        said: `paid${END}|settled|paid out|(?<=(?:was|been) )(?:deposited|reimbursed)`,
      },
      unpaid: { values: 'unpaid|overdue|past due|outstanding|due', said: 'unpaid|outstanding' },
    },
    lateness: {
      onTime: {
        values: 'on time|on schedule',
        said: 'on[ -]time|on schedule|going ahead|(?:running|happening) as (?:planned|scheduled)',
      },
      late: { values: 'delayed|late', said: 'delayed|running late|behind schedule' },
      cancelled: { values: 'cancell?ed', said: 'cancell?ed|called off' },
    },
    power: {
      on: {
        values: 'on|enabled|running',
        said: `(?<=(?:is|are|'s|turned|switched|still|now|currently|not|n't|:) )on(?= ?[,.!;|)]|$| (?:and|but|now|right now|for)\\b)|enabled`,
      },
      off: {
        values: 'off|disabled|stopped',
        said: `(?<=(?:is|are|'s|turned|switched|still|now|currently|not|n't|:) )off${END}|disabled`,
      },
    },
    lock: {
      locked: { values: 'locked|locked out', said: 'locked(?! in)' },
      unlocked: { values: 'unlocked', said: 'unlocked' },
    },
    link: {
      online: { values: 'online|connected', said: `online${END}|connected` },
      offline: { values: 'offline|disconnected', said: 'offline|disconnected' },
    },
    validity: {
      active: { values: 'active|valid', said: `(?:active|valid)${END}|in good standing` },
      expired: { values: 'expired|lapsed|invalid|inactive', said: 'expired|lapsed|invalid|inactive' },
      suspended: { values: 'suspended|frozen|paused|blocked', said: 'suspended|frozen|paused|blocked' },
      cancelled: { values: 'cancell?ed|terminated' },
    },
    shipment: {
      preparing: {
        values: 'processing|preparing|packing|pending|(?:awaiting|pending) shipment|not shipped',
        said: 'being (?:prepared|packed)',
      },
      shipped: {
        values: 'shipped|dispatched',
        said: 'shipped|dispatched',
      },
      underway: {
        values: 'in transit|out for delivery',
        said: 'in transit|out for delivery|(?<!(?:invit[a-z]+|e-?mail|link|code|message|request|refund|confirmation) is )on (?:its|the) way',
      },
      undelivered: {
        values:
          '(?:delivery )?(?:attempt failed|attempted|exception)|delivery failed|failed (?:delivery|attempt)|undeliver(?:ed|able)|return(?:ed)? to sender|(?:held (?:at|in|by)|in|at) customs|customs hold|lost',
      },
      delivered: { values: 'delivered', said: 'delivered' },
      cancelled: { values: 'cancell?ed' },
    },
    collection: {
      ready: {
        values: 'ready(?: for (?:pickup|collection))?',
        said: 'ready (?:for (?:pick-?up|collection)|to (?:collect|pick up))',
      },
      waiting: { values: 'waiting|queued|preparing|in transit|in progress|processing' },
    },
    decision: {
      approved: { values: 'approved|accepted|granted', said: `(?:approved|accepted|granted)${END}` },
      refused: { values: 'rejected|denied|declined', said: 'rejected|denied|declined|turned down' },
      undecided: {
        values: 'pending(?: review| approval)?|(?:under|in) review',
        said: `pending${END}|(?:under|in) review|being reviewed`,
      },
    },
    place: {
      confirmed: { values: 'confirmed', said: `confirmed${END}` },
      waitlisted: { values: 'wait ?listed', said: 'wait-?listed' },
      cancelled: { values: 'cancell?ed' },
    },
    run: {
      passed: {
        values: 'pass|passed|passing|success|succeeded|successful',
        said: `(?:passed|passing|succeeded|successful)(?:${END}| (?:the|its|your|all))`,
      },
      failed: { values: 'failed|failing|failure|fail', said: `(?:failed|failing)${END}` },
    },
    progress: {
      done: { values: 'done|completed?|finished', said: `(?:done|completed?|finished)${END}` },
      undone: { values: 'incomplete|unfinished|not started|to ?do', said: 'incomplete|unfinished' },
    },
    work: {
      resolved: { values: 'resolved|fixed', said: 'resolved' },
      unresolved: { values: 'unresolved|open|in progress|investigating', said: `unresolved|open${END}` },
    },
    refund: {
      refundable: {
        values: 'refundable',
        said: `(?<!non-)refundable|${CAN_BE} refunded|${YOU_CAN}get a (?:full )?refund`,
      },
      final: { values: 'non ?refundable', said: 'non-?refundable' },
    },
    change: {
      changeable: { values: 'changeable|modifiable', said: `(?<!non-)changeable|${CAN_BE} changed` },
      fixed: { values: 'non ?changeable', said: 'non-?changeable' },
    },
    renewal: {
      renewable: {
        values: 'renewable|can renew',
        said: `(?<!non-)renewable|${CAN_BE} renewed|${YOU_CAN}renew`,
      },
      last: { values: 'non ?renewable', said: 'non-?renewable' },
    },
    returns: {
      returnable: { values: 'returnable', said: `(?<!non-)returnable|${CAN_BE} returned` },
      kept: { values: 'non ?returnable|final sale', said: 'non-?returnable' },
    },
    need: {
      required: {
        values: 'required|requires|mandatory|needs|needed',
        said: 'required|requires?|mandatory|needs?(?! to)|needed',
      },
      optional: { values: 'optional', said: 'optional' },
    },
    routing: {
      direct: { values: 'direct|non ?stop', said: `non-?stop|direct(?:${END}| flight| train)` },
      connecting: { values: 'connecting' },
    },
    visibility: {
      public: { values: 'public', said: `public${END}` },
      private: { values: 'private', said: `private${END}` },
    },
  },
  implies: {
    undelivered: ['shipped', 'underway'],
    delivered: ['shipped'],
    underway: ['shipped'],
    shipped: ['underway'],
  },
  keyFiller: [
    'is|has|have|can|status|state|current|currently|now|flag|type|mode|audit|approval|review|code|latest|event|conclusion|outcome|verdict|decision|overall|stage|phase|allowed|allows?|included|includes?|supported|supports?',
    'offered|offers?|provided|permitted|accepted|accepts?|friendly|enabled|available|eligible|on|power|ok|success',
  ],
  keyNegation: ['no|not|non|without|disabled|disallowed'],
  present: [
    'has|have|includes?|included|including|offers?|offered|provides?|provided|comes with|supports?|supported|allows?|allowed',
    "permitted|welcome|accepts?|accepted|available|enabled|friendly|eligible|covered|covers|protected by|contains?|still (?:in|under)|(?:is|are|it's) under|there(?: is|'s)|(?:is|are|turned) on|yes|can (?:bring|use)|[✅✓✔]",
  ],
  absent: [
    'unavailable|disabled|prohibited|forbidden|banned|excluded|lacks?|unsupported|ineligible|(?:is|are|turned) off|[❌✗✘]',
  ],
  had: ['y|yes|true|covered|included|allowed|permitted|supported|accepted|provided'],
  lacked: [
    'n|no|false|not offered|excluded|prohibited|forbidden|unsupported|not (?:covered|included|allowed|permitted|supported|accepted|provided)',
  ],
  unfinished: [
    '(?!nothing|morning|evening|outstanding|passing|winning|working)[a-z]{3,}ing(?: [a-z]+)?|submitted|received|requested|(?:in|under) (?!stock|transit|force|effect|use|service|network|range|warranty)[a-z]+|not [a-z ]+|backordered|on order',
    'returned|bounced|reversed|voided|cancell?ed|expired|stalled|stuck',
  ],
  finished: [
    "(?:is|are|was|were|been|it's|they're|got) (?:now |already |all |fully )?(?:approved|granted|ready|done|finished|completed?|resolved|fixed|repaired|delivered|dispatched|shipped|issued|refunded|reimbursed|paid out)|(?:has|have) (?:shipped|arrived|finished|cleared)|(?<=it )(?:completed|finished|succeeded)|(?:ran|completed|finished) (?:successfully|fine)",
    '(?:was|were|been) (?:deposited|credited|paid)|went through|has gone through',
  ],
  meanwhile: [
    "(?:is|are|it's|they're|we're|now|currently|still) (?:now |currently |still )?[a-z]+ing|progress|under ?way|review|queue[a-z]*|on (?:its|the) way|stage|step|so far|partly",
  ],
  perk: [
    "comes? with|(?<!feel |[a-z]-|is |are |'re )free(?= [a-z])|complimentary|(?:is|are) included|(?:also |which |that |it |price |ticket )includes|(?<!hope )you(?:'ll| will)? (?:also )?(?:get|receive) an?",
  ],
  atAPrice: ['extra|additional|fee|separately|add|buy|purchase|surcharge|upgrade|[$€£¥]'],
  denial: ['non-|un'],
  labelledNo: ['\\?? ?[:|] ?(?:no|false|[❌✗✘])'],
  yes: ['yes|true|on|enabled|checked|[✅✓✔]'],
  no: ['no|false|off|disabled|unchecked|[❌✗✘]'],
  things: [
    'order|ticket|event|book|flight|train|store|shop|product|package|parcel|room|course|class|workshop|session|booking|reservation|account|card',
    'application|request|claim|invoice|bill|price|seat|plan|subscription|membership|device|restaurant|hotel|admission|entry|remaining|registration',
  ],
  replyYes: ['(?:yes|yep|yeah)(?=[,.!]| ?-)|(?:it|they|you) (?:is|are|does|do|can|has|have)(?=[.!])'],
  replyNo: [
    "(?:no|nope|not yet|(?:i'm )?afraid not|(?:unfortunately|sadly),? not?)(?=[,.!]| ?-)|(?:it|they|you) (?:is|are|does|do|ca|has|have)n't(?=[.!])",
  ],
  notYesOrNo: ['what|which|when|where|who|why|how|or|and|(?:can|could|would|will) you|only|all|any'],
  mayI: ['^(?:can|may|am) (?:i|we)|is it (?:ok|okay|safe|allowed)'],
  qualified: ['but|if|unless|only|for an?|with an?|once|though|although|except|extra|fee'],
  notNow: [
    "was|were|will|would|[a-z]+'ll|be(?<!can be|cannot be|can't be)|been(?<!has been|have been|not been|n't been|'s been|already been)|may|might|could|should|becomes?|gets?|soon|again|usually|often|normally",
    'tomorrow|yesterday|later|next|[a-z]+days?(?<!today)|weekends?|holidays?|almost|nearly|only|partly|partially|whether|check|see|sure|know|says?|means?|from|between|during|daily|make|keep|worry|mention(?:ed)?|listed(?! as)|information|sign',
  ],
  asides: [
    'good|great|bad|news|sure|sorry|afraid|unfortunately|luckily|however|actually|indeed|already|right|today|tonight|moment|not|longer|no',
    'isn|aren|hasn|haven|doesn|don|does|do|cannot|completely|totally|entirely|fully|all|both|one|these|those|them|status|turned|switched|marked|listed|shows?|showing|looks?|like|running|being|item|yet|remains?',
  ],
};
