import { codeOf, EnvironmentError, firstLineOf } from '../../base/errors.js';
import { isLoopback } from '../../base/system/network.js';
import { acceptsConnections } from './upstream.js';

const UNREACHABLE = ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'EHOSTUNREACH', 'ENETUNREACH', 'ETIMEDOUT'];

/**
 * The environment error that explains a failed request to the site. Undefined for another host, or if the server is up
 * and dropped the request, which is the site's fault.
 */
export async function siteFailure(
  url: URL,
  site: URL,
  error: unknown,
): Promise<EnvironmentError | undefined> {
  if (url.origin !== site.origin) return undefined;
  const code = codeOf(error) ?? '';
  if (/CERT|SIGNATURE/.test(code)) {
    return new EnvironmentError(
      'certificate',
      `The certificate of ${site.host} was refused: ${firstLineOf(error)}.`,
      'For a self-signed staging server, set `site.selfSigned: true`, or name its authority in NODE_EXTRA_CA_CERTS.',
    );
  }
  const down = UNREACHABLE.includes(code) || (isLoopback(site.hostname) && !(await acceptsConnections(site)));
  if (!down) return undefined;
  return new EnvironmentError(
    'site-down',
    `The site at ${site.origin} is down: ${firstLineOf(error)}.`,
    'Start the site, or check `site.url`. If it stopped during the run, read its log.',
  );
}
