import { NextResponse } from 'next/server';
import { newSessionCookie } from '../shared/shop.js';

export function proxy({ method, headers }) {
  const cookie = method === 'GET' && newSessionCookie(headers);
  return NextResponse.next({ headers: cookie ? { 'set-cookie': cookie } : {} });
}

export const config = { matcher: ['/', '/checkout', '/login', '/thanks'] };
