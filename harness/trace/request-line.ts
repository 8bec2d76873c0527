import { clip } from '../base/text.js';

/** Such as `POST /api/orders`: a request as a suite's pattern would name it. */
export function requestLine({ method, url }: { method: string; url: string }): string {
  return `${method} ${URL.canParse(url) ? clip(new URL(url).pathname, 200) : url}`;
}
