import { testSuites } from 'stopline/playwright';

testSuites('scenarios');
