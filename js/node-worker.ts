// A worker in Node.
import { workerData } from 'node:worker_threads';
import { serve } from './serve.ts';

serve(workerData);
