'use server';

import { revalidatePath } from 'next/cache';
import { headers } from 'next/headers';
import { redirect } from 'next/navigation';
import { shopFor } from '../../../shared/shop.js';

// React counts a long string in bytes, so this one has a character of several bytes, and line breaks.
const TERMS = 'Returns cost €0 within 30 days.\n'.repeat(35);

const openShop = async () => shopFor(await headers());
const valuesOf = (input) => (input instanceof FormData ? Object.fromEntries(input) : input);

export async function checkStock(item) {
  return (await openShop()).checkStock(item);
}

export async function quote(input) {
  return (await openShop()).quote(input);
}

export async function quickBuy(input) {
  return (await openShop()).quickBuy(valuesOf(input));
}

/** A call passes the order alone. `useActionState` passes the previous reply, then the form's data. */
export async function placeOrder(...args) {
  const shop = await openShop();
  const reply = shop.placeOrder(valuesOf(args.at(-1)));
  if (shop.fault === 'refuse-throw') throw new Error(reply.error);
  if (shop.fault === 'refuse-login') redirect('/login');
  if (reply.error) return reply;
  if (shop.fault === 'redirect-thanks') redirect('/thanks');
  if (shop.fault !== 'revalidate') return reply;
  revalidatePath('/checkout');
  return { ...reply, terms: TERMS };
}
