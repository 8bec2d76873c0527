export const GET = ({ locals }) => Response.json({ orders: locals.shop.orders });
