/** Something that can only be copied: a link, an e-mail address, a phone number or a code. */
export interface Reference {
  kind: 'url' | 'email' | 'phone' | 'code';
  text: string;
}

/** A test for whether normalised text has the reference, however it is punctuated. */
export function finderOf({ kind, text }: Reference): (source: string) => boolean {
  if (kind === 'email') return (source) => standsIn(source, text, /[\w.+-]/, /[\w-]/);
  if (kind === 'url') {
    const address = text.replace(/^(?:https?:\/\/)?(?:www\.)?|\/$/g, '');
    const path = address.replace(/^[^/]*/, '');
    // A page's links are relative, and an agent adds the site.
    return (source) =>
      standsIn(source, address, /[\w-]/, /[\w-]/) ||
      (path.length > 1 && standsIn(source, path, /[\w/]/, /[\w/-]/));
  }
  // A country code takes the place of a leading zero, so only the end of a phone number must agree.
  const characters = kind === 'phone' ? text.replace(/\D/g, '').slice(-8) : text.replace(/[^a-z\d]/g, '');
  let loose: RegExp | undefined;
  return (source) => {
    if (source.length < characters.length) return false;
    if (kind === 'code' && standsIn(source, text, /^\d/.test(text) ? /\d/ : /[a-z]/, /[a-z\d]/)) return true;
    const start = kind === 'phone' ? '' : /^\d/.test(text) ? '(?<![1-9])' : '(?<![a-z])';
    loose ??= new RegExp(`${start}${characters.split('').join('[-_ .#/()]{0,2}')}(?!\\d)`);
    return loose.test(source);
  };
}

function standsIn(source: string, text: string, before: RegExp, after: RegExp): boolean {
  for (let at = source.indexOf(text); at >= 0; at = source.indexOf(text, at + 1)) {
    if (!before.test(source.charAt(at - 1)) && !after.test(source.charAt(at + text.length))) return true;
  }
  return false;
}
