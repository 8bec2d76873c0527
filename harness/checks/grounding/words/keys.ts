/** Patterns over the names that programmers give to tools and fields, which are English on most sites. */
export const KEYS = {
  /** Over a key that is spelt out. */
  errorCode: /^(?:err(?:or)?|exit) ?(?:code|no)$/,
  httpStatus: /^(?:http )?(?:status|code|status code)$/,
  status: /(?:^| )(?:status|state|result|code|outcome)$|状态|结果/,
  message: /(?:^|[ a-z])(?:msg|message)$|^(?:detail|reason|result|)$|讯息|消息|原因/,
  success: /^(?:is )?(?:ok|success|successful|succeeded)$/,
  finalStep: /^(?:submitted|committed|executed|applied)$/,
  rehearsal: /^(?:dry ?run|preview|simulated|(?:needs?|requires?) (?:submit|submission|signature))$/,
  /** Over a key as it is written, or a path. */
  errors: /^\.errors\[0\]$/,
  payload: /^(?:data|result)$/,
  rate: /(?:^|_)per[A-Z_]|Per[A-Z]/,
  former: /previous|old|from/i,
  reference: /(?:id|ref|reference|number|history)$/i,
  happenedAt: /(?:At|_at|On|_on)$/,
  zone: /zone|tz|city|location/i,
  countsBack: /before|advance|prior|early|notice|cutoff|lead/i,
  now: /now|today|current/i,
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
  undoes: /^(?:un|remove|toggle)/,
  refuses: /reject|decline|deny|refuse/i,
  creates: /create|add|new|save|draft/i,
};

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
