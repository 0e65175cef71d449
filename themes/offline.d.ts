/** What sw.js tells pages: how many of the site's files it has, and what it would take more if the reader allowed. */
interface OfflineProgress { saved: number; total: number; failed: boolean; asks?: { bytes: number; hasText: boolean } }
