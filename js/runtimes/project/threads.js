import { Worker } from 'node:worker_threads';

// Its output reaches ours.
new Worker(new URL('./main.js', import.meta.url));
