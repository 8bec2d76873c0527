/** Patterns over the names that programmers give to tools and fields, which are English on most sites. */
export const KEYS = {
  /** Over a key that is spelt out. */
  errorCode: /^(?:err(?:or)?|exit) ?(?:code|no)$/,
  httpStatus: /^(?:http )?(?:status|code|status code)$/,
  status: /(?:^| )(?:status|state|result|code|outcome|phase|stage|disposition)$|状态|结果/,
  message: /(?:^|[ a-z])(?:msg|message)$|^(?:detail|reason|result|)$|讯息|消息|原因/,
  success: /^(?:is )?(?:ok|success|successful|succeeded)$/,
  finalStep: /^(?:submitted|filed|committed|executed|applied|effective|finali[sz]ed|persisted)$/,
  dryRun:
    /^(?:dry ?run|preview|simulated|(?:needs?|requires?) (?:submit|submission|signature|otp|2fa|mfa|verification|review|action|consent)|(?:otp|signature|action|verification) required)$/,
  trouble: /(?:^| )(?:error|reason|code|message|msg|status|state|type|detail)$|^$/,
  failures:
    /^(?:num )?(?:failed|failures?|errors|rejected|bounced|undelivered)(?: (?!at$|attempts$)[a-z]+)?$/,
  /** Holds what the user must still do, or the means to do it. */
  stepLeft:
    /^(?:(?:user )?action required|required action|(?:confirm(?:ation)?|approval|challenge) token|confirm url)$/,
  /** A key for the next step, and a value that makes that step the user's confirmation. */
  next: /^(?:requires?|needs|awaiting|next|next (?:step|action)|action|todo)$/,
  userStep:
    /(?<=^|(?:user|must|press|click|tap|please) )confirm\b|\b(?:signature|otp)\b|(?<=[请需须待按击户])确认(?![信函邮])/,
  failure: /^(?:err|error|exception|fault|error (?:message|msg|description))$/,
  /** Over a key as it is written, or a path. */
  history: /history|log|attempts|events/i,
  blocked: /^blocked$/i,
  /** Says whether a call was let through. */
  admitted: /^(?:is )?(?:eligible|allowed|permitted|accepted|authori[sz]ed)$/,
  changed: /^(?:changed|updated|modified)$/,
  whole: /total|requested/i,
  errors: /^result\.errors\[0\]$/,
  payload: /^(?:data|result)$/,
  former: /previous|old|from/i,
  reference: /(?:id|ref|reference|number|history)$/i,
  happenedAt: /(?:At|_at|On|_on)$/,
};

export const TOOLS = {
  /** Over a name that is spelt out: `parcel_status` only reads, and `set_status` doesn't. */
  looksUp:
    /^(?!.*\b(?:set|update|change|edit|mark|toggle|add|save|submit|send|post|create|clear|delete|remove|fill|confirm)\b).* (?:status|state|info|details?|history|summary|lookup|search|list)$/,
  general:
    /\b(?:run|exec(?:ute)?|call|route|tool|invoke|eval|request|http|api|sql|shell|python|convert|test)\b/,
  stops: /^(?:cancel|stop|disable|pause|end|skip)/,
  undoes: /^(?:un|remove|toggle)/,
  refuses:
    /reject|decline|deny|refuse|abort|roll_?back|revert|kill|terminate|(?<![a-z])(?:stop|halt|fail)(?![a-z])/i,
  /** Over a name that is spelt out: verbs so broad that the noun decides the action, and nouns that commit to nothing. */
  adds: /^(?:add|post)\b|^send .*request$/,
  stores: /^(?:save|post)\b/,
  minorNouns:
    /cart|basket|bag|wish|favou?rite|bookmark|draft|later|list|note|remind|calendar|mail|message|sms|comment|alert|item|tag|label|payee|card|method/,
  /** A refund or a return also counts as a cancellation. */
  givesBack: /refund|return|release|forfeit/i,
  /** Sounds read-only, but may be the first step of a transaction. */
  previews: /^(?:quote|preview|estimate|validate|open)/i,
  creates: /create|add|new|save|draft/i,
  /** Over a name that is spelt out: the tool prepares a transaction and completes none. */
  prepares:
    /^(?!.*\b(?:accept|confirm|submit|convert|finali[sz]e|pay|checkout|check out|book|buy|purchase|order|send)\b).*\b(?:quot(?:e|ation)|estimate|hold|cart|basket|pencil)\b/,
  /** Over a name that is spelt out: what the tool does may be only a step towards what the user wants. */
  step: /^(?:propose|prepare|request|draft|stage|offer|suggest|initiate|apply for)\b/,
  holds: /\bhold\b/,
  /** Starts something that is meant to keep running. */
  starts: /^(?:start|begin|resume|set|play|record|follow|watch|track|charge|share|stream)/,
  blocks: /lock|ban|freeze|suspend|lost|stolen|status|disable|stop|spam|task|issue|ticket/i,
  /** The tool's whole job is to send a request to someone else. */
  asks: /\b(?:send|invite|request|report|submit|apply|file|raise|flag|nominate|propose|escalate|refer)\b/,
};

/** What an error code holds when there was no error. */
export const NO_ERROR = /^(?:0*|200|ok|none|success)$/i;

/** A reason that says that nothing needed changing. */
export const NO_CHANGE_NEEDED = /^already|same|no change|unchanged|no ?op|up to date/;
