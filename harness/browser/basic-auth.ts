import type { IncomingHttpHeaders } from 'node:http';
import { basicLoginOf } from '../base/system/network.js';
import { EnvironmentError } from '../base/errors.js';

/** The `Authorization` header that `user:password@` in a site's address stands for, and the one origin that gets it. */
export interface SitePassword {
  origin: string;
  header: string;
}

export function passwordOf(url: URL): SitePassword | undefined {
  const login = basicLoginOf(url);
  return login && { origin: url.origin, header: `Basic ${login.encoded}` };
}

export function withoutPassword(url: URL): URL {
  return Object.assign(new URL(url), { username: '', password: '' });
}

export function asksForPassword(status: number | undefined, headers: IncomingHttpHeaders): boolean {
  return status === 401 && /(?:^|,)\s*basic\b/i.test(headers['www-authenticate'] ?? '');
}

/** Explains why `url` asked for a password. */
export function passwordError(
  url: URL,
  site: { url: URL; password: SitePassword | undefined; headers: Record<string, string> },
): EnvironmentError {
  const { origin, pathname, protocol, host } = url;
  const isGiven = site.password !== undefined || /^basic /i.test(site.headers['authorization'] ?? '');
  if (isGiven && origin === site.url.origin) {
    return new EnvironmentError(
      'site-password',
      `${origin}${pathname} refused the user name or the password (401, HTTP basic auth).`,
      'Correct them. In an address, write `/`, `?`, `#` and `%` as `%2F`, `%3F`, `%23` and `%25`.',
    );
  }
  const elsewhere = isGiven ? ` The one that was given goes only to ${site.url.origin}.` : '';
  return new EnvironmentError(
    'site-password',
    `${origin}${pathname} asks for a password (401, HTTP basic auth).${elsewhere}`,
    `Put \`USER:PASSWORD@\` before the host in the site's address, ${protocol}//${host}. In a suite, write \`\${NAME}\` for the password.`,
  );
}
