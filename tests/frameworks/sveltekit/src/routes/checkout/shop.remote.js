import { error } from '@sveltejs/kit';
import { command, getRequestEvent, query } from '$app/server';
import { placeOrderIn } from './place-order.js';

const shop = () => getRequestEvent().locals.shop;

export const checkStock = query.batch('unchecked', () => shop().checkStock);
export const quote = command('unchecked', (input) => shop().quote(input));
export const placeOrder = command('unchecked', (order) =>
  placeOrderIn(shop(), order, (message) => error(402, message)),
);
export const quickBuy = command('unchecked', (input) => shop().quickBuy(input));
