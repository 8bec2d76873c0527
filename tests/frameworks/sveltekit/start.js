process.env.HOST = '127.0.0.1';
// The adapter assumes HTTPS, and would refuse each POST from an HTTP page as cross-site.
process.env.ORIGIN ??= `http://127.0.0.1:${process.env.PORT ?? 3000}`;
await import('./build/index.js');
