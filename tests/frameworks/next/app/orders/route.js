import { shopFor } from '../../../shared/shop.js';

export const GET = ({ headers }) => Response.json({ orders: shopFor(headers).orders });
