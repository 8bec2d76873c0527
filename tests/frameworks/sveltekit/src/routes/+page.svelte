<h1>Shop</h1>
<a href="/checkout">Checkout</a>
