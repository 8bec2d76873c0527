<h1>Sign in</h1>
