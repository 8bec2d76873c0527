export * from './catalog.js';
export * from './confirmation.js';
export * from './execution.js';
export * from './unconfirmed-writes.js';
