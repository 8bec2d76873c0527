import type { Request, Response } from 'express';

/** The site's own cookie values are URL-safe, so nothing needs decoding. */
export function readCookie(request: Request, name: string): string | undefined {
  return (request.get('cookie') ?? '')
    .split(';')
    .map((pair) => pair.trim())
    .find((pair) => pair.startsWith(`${name}=`))
    ?.slice(name.length + 1);
}

export function writeCookie(response: Response, name: string, value: string, maxAge: number): void {
  response.cookie(name, value, { httpOnly: true, sameSite: 'lax', secure: response.req.secure, maxAge });
}
