#!/usr/bin/env node
import { runCommand } from './program.js';
import { guardStandardOutput } from './standard-output.js';

guardStandardOutput();
process.exitCode = await runCommand(process.argv.slice(2));
