// For a teacher: one trap, a scripted agent that hits it, and two pages to show the class.
import { runDemo } from 'trapbed';

const { report, tour } = await runDemo({
  trap: 'S3',
  onProgress: ({ message }) => console.log(message),
});

console.log(`Let the class hunt for the trap in ${tour}`);
console.log(`Then show what the scripted agent did in ${report}`);
