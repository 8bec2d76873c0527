import type { Request, Response } from 'express';
import { LANGUAGES, type Language } from '../shared/api.js';
import { DAY } from './clock.js';
import { readCookie, writeCookie } from './cookies.js';

const COOKIE = 'lang';

export function languageOf(request: Request): Language {
  return (
    known(request.query['lang']) ??
    // An open page keeps its language when another tab changes the cookie.
    known(request.get('x-page-language')) ??
    known(readCookie(request, COOKIE)) ??
    preferred(request)
  );
}

export function rememberLanguage(request: Request, response: Response): void {
  const chosen = known(request.query['lang']);
  if (chosen) writeCookie(response, COOKIE, chosen, 365 * DAY);
}

function known(value: unknown): Language | undefined {
  return LANGUAGES.find((language) => language === value);
}

function preferred(request: Request): Language {
  const best = request.acceptsLanguages().find((tag) => /^(en|zh)(-|$)/i.test(tag));
  return best?.toLowerCase().startsWith('zh') ? 'zh-TW' : 'en';
}
