// A worker in a browser.
import { serve } from './serve.ts';

serve(self as unknown as Worker);
