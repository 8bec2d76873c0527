<h1>Thank you</h1>
