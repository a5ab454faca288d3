import { defineConfig } from 'vite';

export default defineConfig({
  base: './',
  worker: { format: 'es' },
  build: { modulePreload: false },
  server: { watch: { ignored: ['**/target/**'] } },
});
