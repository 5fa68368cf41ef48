"""Who a player's token stands for. Tables and the features above them all ask here."""
