import { faultIn } from '../../../shared/shop.js';
import { Checkout } from './checkout.jsx';

export default async function Page({ searchParams }) {
  const query = await searchParams;
  return <Checkout fault={faultIn(Object.entries(query))} via={query.via} />;
}
