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
    // d3-scale-chromatic builds the ramps that we don't use with these.
    rolldownOptions: {
      output: { codeSplitting: false },
      treeshake: { manualPureFunctions: ['ramp', 'colors'] },
    },
  },
  server: { watch: { ignored: ['**/target/**'] } },
});
