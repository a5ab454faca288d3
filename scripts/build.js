// `npm run build`: writes the static site to dist/.
import { usePackages } from './packages.js';
import { run } from './programs.js';

usePackages();
run('npx', ['vite', 'build', ...process.argv.slice(2)]);
