//! Every sentence, firm and market here is invented.
