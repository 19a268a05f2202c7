'use client';
import { useEffect } from 'react';
import { signOnce } from '../sign.js';
import { outcome, report } from '../site/report.js';

export default function Page() {
  useEffect(() => {
    outcome(signOnce).then(report);
  }, []);
  return <p>Signing</p>;
}
