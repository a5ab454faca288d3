import { defineConfig } from 'vite';
import { site } from './scripts/site-plugin.ts';

export default defineConfig({
  base: './',
  plugins: [site()],
  // One script, so that a saved page can hold all of it.
  build: {
    modulePreload: false,
    license: { fileName: 'licences.md' },
    chunkSizeWarningLimit: 1000,
    rolldownOptions: { output: { codeSplitting: false } },
  },
  server: { watch: { ignored: ['**/target/**'] } },
});
