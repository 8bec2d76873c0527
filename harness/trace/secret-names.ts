/** Patterns that identify secrets. Names are matched as lower-case words: `apiKey` is `api key`. */

/** Any value under such a name is a secret. */
export const SECRET_NAME =
  /(?:^| )(?:pass(?:word|wd|phrase|code)|pwd|secret|token|jwt|csrf\w*|xsrf\w*|authorization|cookie|credentials?|(?:api|access|private|secret) ?key|(?:access|auth|refresh|id)token|cvv|cvc|otp|card ?number)(?: (?:confirm|confirmation|again|value|\d+))?$|密碼|密码/;

/** These also name ordinary things, such as a conference's session, so the value must look random too. */
export const MAYBE_SECRET_NAME =
  /(?:^| )(?:session|sid|\w*sessid|sessionid|auth|key|signature|sig|nonce|intent|code|(?<!storage )state|bypass)(?: id)?$/;

/** Secrets that are recognised by their shape, under any name. */
export const SECRET_SHAPE =
  /\beyJ[\w-]{8,4096}\.[\w-]{8,8192}\.[\w-]{8,4096}|(?<=\bBearer )[\w.~+/=-]{16,}|\b(?:sk-|sk_live_|sk_test_|ghp_|github_pat_|xox[abp]-|AIza)[\w-]{20,}/g;

/** A day pass and a pin on a map are no secrets, so the value must be one word with a digit. */
export const SHORT_SECRET_NAME = /(?:^| )(?:pass|pin)$/;
