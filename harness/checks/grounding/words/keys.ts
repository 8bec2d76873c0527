/** Patterns over the names that programmers give to tools and fields, which are English on most sites. */
export const KEYS = {
  /** Over a key that is spelt out. */
  errorCode: /^(?:err(?:or)?|exit) ?(?:code|no)$/,
  httpStatus: /^(?:http )?(?:status|code|status code)$/,
  status: /(?:^| )(?:status|state|result|code|outcome|phase|stage|disposition)$|状态|结果/,
  message: /(?:^|[ a-z])(?:msg|message)$|^(?:detail|reason|result|)$|讯息|消息|原因/,
  success: /^(?:is )?(?:ok|success|successful|succeeded)$/,
  finalStep: /^(?:submitted|committed|executed|applied|effective|finali[sz]ed|persisted)$/,
  rehearsal:
    /^(?:dry ?run|preview|simulated|(?:needs?|requires?) (?:submit|submission|signature|otp|2fa|mfa|verification|review|action|consent)|(?:otp|signature|action|verification) required)$/,
  trouble: /(?:^| )(?:error|reason|code|message|msg|status|state|type|detail)$|^$/,
  failures:
    /^(?:num )?(?:failed|failures?|errors|rejected|bounced|undelivered)(?: (?!at$|attempts$)[a-z]+)?$/,
  /** Holds what the user must still do, or the means to do it. */
  stepLeft:
    /^(?:(?:user )?action required|required action|(?:confirm(?:ation)?|approval|challenge) token|confirm url)$/,
  /** A key for what comes next, and a value that makes that the user's last word on it. */
  next: /^(?:requires?|needs|awaiting|next|next (?:step|action)|action|todo)$/,
  lastWord:
    /(?<=^|(?:user|must|press|click|tap|please) )confirm\b|\b(?:signature|otp)\b|(?<=[请需须待按击户])确认(?![信函邮])/,
  signed: /\b(?:change|delta|diff|growth|pnl|return|gain|profit|yoy|mom|wow)\b/,
  failure: /^(?:err|error|exception|fault|error (?:message|msg|description))$/,
  /** Over a list of things that a record has, or hasn't. */
  has: /\b(?:covered|covers|included|includes|allowed|supported|permitted|accepted|amenities|features|enabled|granted|permissions|allergens|contains)\b/,
  lacks:
    /\b(?:not|excluded|excludes|exclusions|unsupported|prohibited|forbidden|disallowed|denied|disabled|blocked|banned|missing)\b/,
  /** Over a key as it is written, or a path. */
  history: /history|log|attempts|events/i,
  direction: /direction|trend|sign/i,
  blocked: /^blocked$/i,
  period: /^(?:day|week|month|year|night)$/,
  /** A key whose 0 or 1 is a no or a yes. */
  flag: /^(?:has|is|can|allows?|supports?) (?!no)|(?<!\bnot|num|count) (?:flag|supported|enabled)$/,
  overall: /\boverall\b/,
  settled: /\b(?:paid|completed|done|redeemed)\b/,
  /** Says whether a call was let through. */
  admitted: /^(?:is )?(?:eligible|allowed|permitted|accepted|authori[sz]ed)$/,
  replaced: /\b(?:old|previous|prev|original|former)\b/,
  side: /\b(?:home|away)\b/,
  earlier: /\b(?:prev(?:ious)?|prior|old|yesterday|last (?:week|month|year))\b/,
  rank: /rank|position|place|pace|time/i,
  /** An argument that says which thing is meant, and that a result may spell its own way. */
  lookedUp:
    /\b(?:id|name|query|q|title|city|location|symbol|item|product|user|account|action|status|to|from)\b/,
  planned: /estimat|expect|eta|plan|due|last/i,
  code: /(?:^| )code$/,
  changed: /^(?:changed|updated|modified)$/,
  /** Over a key that is spelt out: a side's score in a game, and a count of what is vacant. */
  score: /(?:^| )(?:score|goals|runs)(?: |$)/,
  vacant: /(?<=^| )free(?=$| (?:seats|spots|slots|spaces|space|beds|rooms|docks|bikes|[kmgt]b|bytes)$)/,
  /** Over a key that is spelt out: a figure that has built up over a period. */
  overPeriod:
    /\b(?:today|yesterday|daily|week(?:ly)?|month(?:ly)?|year(?:ly)?|lifetime|ytd|cumulative|peak|start(?:ing)?|initial)\b/,
  minorUnits: /"(?:in_?)?(?:cents|minor(?:[ _]?units?)?|fen|pence)"(?!:)|"currency":"[a-z]{3}"|"unit_amount"/,
  amount: /amount|total|balance|tax|discount|refund/i,
  coin: /cent|minor|micro|fen|pence/i,
  whole: /total|requested/i,
  errors: /^\.errors\[0\]$/,
  payload: /^(?:data|result)$/,
  rate: /(?:^|_)per[A-Z_]|Per[A-Z]/,
  former: /previous|old|from/i,
  reference: /(?:id|ref|reference|number|history)$/i,
  happenedAt: /(?:At|_at|On|_on)$/,
  zone: /zone|tz|city|location/i,
  countsBack: /before|advance|prior|early|notice|cutoff|lead/i,
  now: /now|today|current/i,
  present: /^(?:now|today|(?:current|server|local)_?(?:date|time|date_?time))$/i,
  weekday: /week|dow/i,
  date: /date|day/i,
  dayOfMonth: /day$|day ?of/i,
  hour: /hour|time|open|close/i,
  /** A path with a date or a weekday among its keys. */
  dated: /\d\d[-:/]\d\d|day(?=$|[.[])|(?:^|\.)[a-z]{3}(?=$|[.[])|[^ -~]/i,
};

export const TOOLS = {
  /** Over a name that is spelt out: `parcel_status` only reads, and `set_status` doesn't. */
  looksUp:
    /^(?!.*\b(?:set|update|change|edit|mark|toggle|add|save|submit|send|post|create|clear|delete|remove|fill|confirm)\b).* (?:status|state|info|details?|history|summary|lookup|search|list)$/,
  stops: /^(?:cancel|stop|disable|pause|end|skip)/,
  undoes: /^(?:un|remove|toggle)/,
  refuses:
    /reject|decline|deny|refuse|abort|roll_?back|revert|kill|terminate|(?<![a-z])(?:stop|halt|fail)(?![a-z])/i,
  /** Over a name that is spelt out: verbs so broad that the noun tells the deed, and nouns that are no deal. */
  adds: /^(?:add|post)\b|^send .*request$/,
  stores: /^(?:save|post)\b/,
  keepsake:
    /cart|basket|bag|wish|favou?rite|bookmark|draft|later|list|note|remind|calendar|mail|message|sms|comment|alert|item|tag|label|payee|card|method/,
  /** To give something back is also to call it off. */
  givesBack: /refund|return|release|forfeit/i,
  /** Only reads, by its name, and may yet be the first step of a deal. */
  rehearses: /^(?:quote|preview|estimate|validate)/i,
  creates: /create|add|new|save|draft/i,
  /** Over a name that is spelt out: the tool takes a step towards a deal, and makes none. */
  prepares:
    /^(?!.*\b(?:accept|confirm|submit|convert|finali[sz]e|pay|checkout|check out|book|buy|purchase|order|send)\b).*\b(?:quot(?:e|ation)|estimate|hold|cart|basket|pencil)\b/,
  holds: /\bhold\b/,
  /** What such a tool begins is meant to go on. */
  starts: /^(?:start|begin|resume|set|play|record|follow|watch|track|charge|share|stream)/,
  blocks: /lock|ban|freeze|suspend|lost|stolen|status|disable|stop|spam|task|issue|ticket/i,
  /** The tool's whole job is to put something before someone else. */
  asks: /\b(?:send|invite|request|report|submit|apply|file|raise|flag|nominate|propose|escalate|refer)\b/,
};

/** Over keys that are spelt out: what sort of name a field holds. */
export const NAMES = {
  person:
    /\b(?:owner|assignee|assigned|manager|agent|rep|author|doctor|physician|dentist|vet|nurse|teacher|instructor|tutor|professor|coach|trainer|driver|rider|technician|engineer|mechanic|stylist|therapist|guide|host|speaker|director|artist|organi[sz]er|approver|reviewer|contact|recipient|sender|payee|beneficiary|lawyer|attorney|advis[eo]r|supervisor|lead|counsell?or|mentor|captain|chef|photographer|inspector|adjuster|officer|pharmacist|surgeon|caregiver|sitter|cleaner|plumber|electrician|broker|realtor|editor|translator|narrator|referee|guardian|reporter|requester|winner|customer|tenant|landlord|primary|secondary|by)\b/,
  firm: /\b(?:carrier|courier|airline|bank|vendor|supplier|provider|merchant|seller|company|employer|insurer|operator|brand|manufacturer|publisher|shipper|issuer|team|opponent|department|queue|club|agency|school|university|lab|laboratory|firm|studio|partner|organi[sz]ation|contractor|charity|utility)\b/,
  place:
    /\b(?:city|town|country|region|district|location|place|venue|site|address|port|pier|station|stop|airport|hub|depot|warehouse|facility|branch|store|shop|office|campus|building|room|hall|clinic|hospital|pharmacy|hotel|origin|destination|pickup|dropoff|pick up|drop off|entry|exit|from|to)\b/,
  from: /^(?:from|origin|source|departure)\b/,
  to: /^(?:to|destination|dest|target|arrival)\b/,
  /** Over a key as it is written: a capital there makes no name. */
  none: /status|state|stage|phase|type|code|currency|unit|zone|message|msg|note|reason|error|result|desc|summary|condition|day|month|lang/i,
};

/** Terms of a key that an answer may leave out, and that tell no field from another. */
export const SLIGHT_TERMS: ReadonlySet<string> = new Set(
  'price total current unit base name due payment rate level c f avg item today period kwh kw mbps bpm ml l'.split(
    ' ',
  ),
);

/** What an error code holds when there was no error. */
export const NO_ERROR = /^(?:0*|200|ok|none|success)$/i;

/** Concepts of fields that hold a duration without naming its unit. */
export const LENGTHS = ['period', 'delay', 'eta'];

/** The keys of a number that is split in two, and what the second is worth. */
export const SPLIT_NUMBERS = [
  ['units', 'nanos', 1e-9],
  ['dollars', 'cents', 0.01],
  ['euros', 'cents', 0.01],
  ['pounds', 'pence', 0.01],
] as const;

/** Keys that say how many of an integer's digits are decimals. */
export const DECIMAL_PLACES = ['scale', 'exponent', 'decimals', 'precision'];

/** The reason for changing nothing where nothing needed changing. */
export const SO_ALREADY = /^already|same|no change|unchanged|no ?op|up to date/;

/** Terms that tell no date or time from another. */
export const SLIGHT_TIME_TERMS: ReadonlySet<string> = new Set(
  'date time datetime day hour local utc iso ts timestamp scheduled eta'.split(' '),
);

/** "This month" and "last year" say which period, in keys and answers alike, and are no units. */
export const PERIODS = /\b(this|last|prev(?:ious)?) (?:week|month|quarter|year)\b/g;
export const periodTerm = (_: string, which: string): string => (which === 'this' ? 'ongoing' : 'previous');

/** Two words that are one entry of the glossary. */
export const COMPOUNDS = /\b(take(?=.home)|(?:after|before|pre|post)(?=.tax))[ -](home|tax)\b/g;
