import { fail } from '@sveltejs/kit';
import { faultIn } from '../../../../shared/shop.js';
import { placeOrderIn } from './place-order.js';

export const load = ({ url }) => ({ fault: faultIn(url.search), via: url.searchParams.get('via') });

const action =
  (run) =>
  async ({ locals, request }) =>
    run(locals.shop, Object.fromEntries(await request.formData()));

export const actions = {
  checkStock: action((shop, { item }) => shop.checkStock(item)),
  quote: action((shop, values) => shop.quote(values)),
  placeOrder: action((shop, order) => placeOrderIn(shop, order, (error) => fail(402, { error }))),
  quickBuy: action((shop, values) => shop.quickBuy(values)),
};
